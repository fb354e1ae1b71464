package corpus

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
)

// read2011 reads DDI2011.zip.
func read2011(archive *zip.Reader, test bool) (*Split, error) {
	testFiles := xmlFiles(archive, "DDI2011/test/")
	if !test {
		// The train folder also holds every test document, labelled, under the
		// same file name and another id.
		inTest := map[string]bool{}
		for _, file := range testFiles {
			inTest[path.Base(file.Name)] = true
		}
		files := slices.DeleteFunc(xmlFiles(archive, "DDI2011/train/"), func(file *zip.File) bool {
			return inTest[path.Base(file.Name)]
		})
		return readOfficial(Train, files, Unified)
	}
	split, err := readOfficial(Test, testFiles, Unified)
	if err != nil {
		return nil, err
	}
	return split, label2011(archive, split)
}

// label2011 fills in the test split, whose XML says interaction="?".
func label2011(archive *zip.Reader, split *Split) error {
	gold, err := fs.ReadFile(archive, "DDI2011/gold annotations test.txt")
	if err != nil {
		return err
	}
	interacts := map[[2]string]bool{}
	for line := range strings.Lines(string(gold)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			interacts[[2]string{fields[0], fields[1]}] = fields[2] == "1"
		}
	}
	for i, candidate := range Candidates(split.Documents) {
		e1, e2 := candidate.Mentions()
		yes, ok := interacts[[2]string{e1.ID, e2.ID}]
		if !ok {
			return fmt.Errorf("the 2011 gold has no line for pair %s", candidate.ID)
		}
		if yes {
			split.Labels[i] = Untyped
		}
	}
	return nil
}

// read2013 reads DDICorpus-2013.zip, which has a test folder for each of its two tasks.
func read2013(testFolder string) func(*zip.Reader, bool) (*Split, error) {
	return func(archive *zip.Reader, test bool) (*Split, error) {
		if test {
			return readOfficial(Test, xmlFiles(archive, "DDICorpus/Test/"+testFolder+"/"), SemEval)
		}
		return readOfficial(Train, xmlFiles(archive, "DDICorpus/Train/"), SemEval)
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

// readOfficial parses files in parallel. Their archive's checksum vouches that each is one document.
func readOfficial(name string, files []*zip.File, dialect Dialect) (*Split, error) {
	drafts := make([]*draft, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			text, err := unzip(file)
			if err != nil {
				return err
			}
			found, err := readXML(text, scanOfficialXML)
			if err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
			d := found[0]
			d.Name = stem(file.Name)
			if dialect == SemEval {
				d.Source = path.Base(path.Dir(file.Name))
				d.includeEnds()
			}
			drafts[i] = d
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return assemble(name, drafts)
}

// unzip reads an entry. archive/zip fails one that is longer than it claims to be.
func unzip(file *zip.File) ([]byte, error) {
	r, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	defer r.Close()
	content := bytes.NewBuffer(make([]byte, 0, file.UncompressedSize64+bytes.MinRead))
	if _, err := content.ReadFrom(r); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	return content.Bytes(), nil
}

// stem is a file's name without folder or extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
