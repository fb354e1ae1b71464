package stress

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zip"
)

// The folders of DDI 2013 that are copied.
const (
	trainFolder = "DDICorpus/Train/"
	testFolder  = "DDICorpus/Test/Test for DDI Extraction task/"
)

func officialArchives(b *testing.B) string {
	b.Helper()
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		b.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	return dir
}

// A document is one XML file of DDI 2013.
type document struct {
	name string
	xml  []byte
}

var betweenTags = regexp.MustCompile(`>\s+<`)

// documentsIn returns a folder's documents in a seeded order, so that any number of them is a fair sample.
func documentsIn(b *testing.B, folder string) []document {
	archive, err := zip.OpenReader(filepath.Join(officialArchives(b), "DDICorpus-2013.zip"))
	check(b, err)
	defer archive.Close()
	var documents []document
	for _, file := range archive.File {
		if !strings.HasPrefix(file.Name, folder) || path.Ext(file.Name) != ".xml" {
			continue
		}
		content, err := file.Open()
		check(b, err)
		var xml bytes.Buffer
		_, err = xml.ReadFrom(content)
		check(b, err)
		// With all its line breaks, a split would meet the limit on lines before that on pairs.
		compact := betweenTags.ReplaceAll(xml.Bytes(), []byte("><"))
		documents = append(documents, document{strings.TrimPrefix(file.Name, folder), compact})
	}
	random := rand.New(rand.NewPCG(1, 2))
	random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
	return documents
}

// writeCopies zips a number of copies, which need not be whole. All but the first get other ids.
func writeCopies(b *testing.B, file string, documents []document, copies float64) {
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for i := range int(copies * float64(len(documents))) {
		round, d := i/len(documents), documents[i%len(documents)]
		out, err := archive.Create(fmt.Sprintf("%s/%d_%s", path.Dir(d.name), round, path.Base(d.name)))
		check(b, err)
		if round > 0 {
			d = d.renumbered(100 + round)
		}
		_, err = out.Write(d.xml)
		check(b, err)
	}
	check(b, archive.Close())
	check(b, os.WriteFile(file, zipped.Bytes(), 0o600))
}

// renumbered puts a prefix of three digits before the document's number, in all its ids.
func (d document) renumbered(prefix int) document {
	for _, start := range []string{`"DDI-DrugBank.d`, `"DDI-MedLine.d`} {
		d.xml = bytes.ReplaceAll(d.xml, []byte(start), fmt.Append(nil, start, prefix))
	}
	return d
}

var textAttribute = regexp.MustCompile(` text="[^"]*"`)

// unrelated makes another corpus of the same shape: it has other ids, and the letters of its texts are swapped about.
func unrelated(documents []document, seed int) []document {
	letters := rand.New(rand.NewPCG(uint64(seed), 0)).Perm(26)
	swap := func(attribute []byte) []byte {
		swapped := bytes.Clone(attribute)
		inEntity := false
		for i := len(` text="`); i < len(swapped); i++ {
			c := swapped[i]
			inEntity = c == '&' || inEntity && c != ';'
			if !inEntity && 'a' <= c && c <= 'z' {
				swapped[i] = 'a' + byte(letters[c-'a'])
			}
		}
		return swapped
	}
	others := make([]document, len(documents))
	for i, d := range documents {
		others[i] = d.renumbered(100 + seed)
		others[i].xml = textAttribute.ReplaceAllFunc(others[i].xml, swap)
	}
	return others
}

// copiesOfDDI returns a folder with train.zip and test.zip.
func copiesOfDDI(b *testing.B, train, test float64) (dir string) {
	dir = b.TempDir()
	writeCopies(b, filepath.Join(dir, "train.zip"), documentsIn(b, trainFolder), train)
	writeCopies(b, filepath.Join(dir, "test.zip"), documentsIn(b, testFolder), test)
	return dir
}
