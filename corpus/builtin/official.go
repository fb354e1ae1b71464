package builtin

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// readTraining2011 leaves out the test documents. The train folder holds
// them all too, labelled, under the same file names and other ids.
func readTraining2011(archive *zip.Reader) (*corpus.Split, error) {
	inTest := map[string]bool{}
	for _, file := range xmlFiles(archive, "DDI2011/test/") {
		inTest[path.Base(file.Name)] = true
	}
	files := xmlFiles(archive, "DDI2011/train/")
	files = slices.DeleteFunc(files, func(file *zip.File) bool { return inTest[path.Base(file.Name)] })
	return readSplit(corpus.Train, files, corpus.Unified)
}

// readTest2011 takes the labels from a file of their own, as the XML says interaction="?".
func readTest2011(archive *zip.Reader) (*corpus.Split, error) {
	split, err := readSplit(corpus.Test, xmlFiles(archive, "DDI2011/test/"), corpus.Unified)
	if err != nil {
		return nil, err
	}
	gold, err := fs.ReadFile(archive, "DDI2011/gold annotations test.txt")
	if err != nil {
		return nil, err
	}
	interacts := map[[2]string]bool{}
	for line := range strings.Lines(string(gold)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			interacts[[2]string{fields[0], fields[1]}] = fields[2] == "1"
		}
	}
	for d := range split.Documents {
		doc := &split.Documents[d]
		for i, pair := range doc.Pairs {
			yes, ok := interacts[[2]string{doc.Mentions[pair.E1].ID, doc.Mentions[pair.E2].ID}]
			if !ok {
				return nil, fmt.Errorf("the 2011 gold has no line for pair %s", pair.ID)
			}
			if yes {
				split.Relations[d] = append(split.Relations[d], doc.Relate(i, corpus.Untyped))
			}
		}
	}
	return split, nil
}

// reader2013 reads a folder of the 2013 archive as the split of that name.
func reader2013(name, folder string) splitReader {
	return func(archive *zip.Reader) (*corpus.Split, error) {
		return readSplit(name, xmlFiles(archive, "DDICorpus/"+folder+"/"), corpus.SemEval)
	}
}

// xmlFiles lists the XML files under a folder, by name.
func xmlFiles(archive *zip.Reader, folder string) []*zip.File {
	var files []*zip.File
	for _, file := range archive.File {
		if strings.HasPrefix(file.Name, folder) && path.Ext(file.Name) == ".xml" {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// readSplit parses the files in parallel.
func readSplit(name string, files []*zip.File, dialect corpus.Dialect) (*corpus.Split, error) {
	split := &corpus.Split{
		Name:      name,
		Documents: make([]corpus.Document, len(files)),
		Relations: make([][]corpus.Relation, len(files)),
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			doc, gold, err := readDocument(file, dialect)
			if err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
			split.Documents[i] = doc
			split.Relations[i] = gold
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return split, nil
}

// readDocument relies on the archive's checksum, which vouches that each file is one document.
func readDocument(file *zip.File, dialect corpus.Dialect) (corpus.Document, []corpus.Relation, error) {
	text, err := unzip(file)
	if err != nil {
		return corpus.Document{}, nil, err
	}
	documents, err := format.ReadOfficialXML(text, dialect)
	if err != nil {
		return corpus.Document{}, nil, err
	}
	doc := documents[0]
	doc.Name = names.Stem(file.Name)
	if dialect == corpus.SemEval {
		doc.Source = path.Base(path.Dir(file.Name))
	}
	return doc.Resolve()
}

func unzip(file *zip.File) (string, error) {
	stream, err := file.Open()
	if err != nil {
		return "", err
	}
	defer stream.Close()
	content := bytes.NewBuffer(make([]byte, 0, file.UncompressedSize64+bytes.MinRead))
	if _, err := content.ReadFrom(stream); err != nil {
		return "", err
	}
	return content.String(), nil
}
