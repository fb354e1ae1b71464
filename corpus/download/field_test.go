package download_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

func TestThePublishedCorporaSurviveEveryFormat(t *testing.T) {
	counted := []string{"CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"}
	for _, c := range []struct {
		path    string
		options importer.Options
	}{
		{"chemprot/chemprot_sample", importer.Options{Labels: counted}},
		{"chemprot/chemprot_sample", importer.Options{Kind: corpus.EndToEnd}},
		{"semeval2010/TEST_FILE_FULL.TXT", importer.Options{}},
		{"cdr/CDR_sample.gold.PubTator", importer.Options{}},
		{"cdr/CDR_sample.gold.BioC.xml", importer.Options{Kind: corpus.Concepts}},
		{"cdr/CDR_sample.gold.PubTator", importer.Options{Kind: corpus.Entities}},
		{"biored/Test.PubTator", importer.Options{GiveMentions: true}},
		{"ncbi-disease/test.tsv", importer.Options{}},
	} {
		t.Run(c.path+" "+string(c.options.Kind), func(t *testing.T) {
			t.Parallel()
			source := importer.Source{Paths: []string{corpustest.Field(t, c.path)}}
			imported, task, _, err := importer.Import(source, importer.Source{}, c.options)
			if err != nil {
				t.Fatal(err)
			}
			checkEveryFormat(t, task, imported.Train)
		})
	}
}

// countWithBioC prints the documents, mentions and relations of each file, and fails on an offset that misses its text.
const countWithBioC = `
import sys
from bioc import biocjson, biocxml, pubtator, validate
for name in sys.argv[1:]:
    with open(name, encoding="utf-8") as file:
        if name.endswith(".pubtator"):
            documents = pubtator.load(file)
            mentions = [(d.title + " " + d.abstract, a) for d in documents for a in d.annotations]
            assert all(text[a.start:a.end] == a.text for text, a in mentions)
        else:
            collection = (biocxml if name.endswith(".xml") else biocjson).load(file)
            validate(collection)
            documents = collection.documents
            mentions = [a for d in documents for p in d.passages for a in p.annotations]
    print(len(documents), len(mentions), sum(len(d.relations) for d in documents))
`

func TestThePythonPackageBioCReadsTheDownloads(t *testing.T) {
	if exec.CommandContext(t.Context(), "python3", "-c", "import bioc").Run() != nil {
		t.Skip("put a python3 on the PATH that has the package bioc: pip install bioc")
	}
	arguments := []string{"-c", countWithBioC}
	var want [][3]int
	add := func(x corpustest.Invented, name format.Name) {
		file := "test/test" + name.Writer().Parts[0].Suffix
		var whole [3]int
		for d, doc := range x.Test.Documents {
			whole = [3]int{whole[0] + 1, whole[1] + len(doc.Mentions), whole[2] + len(x.Test.Relations[d])}
		}
		blind := [3]int{whole[0]}
		if x.Task.GivesMentions() {
			blind[1] = whole[1]
		}
		want = append(want, whole, blind)
		labelledZip, blindZip := corpustest.LabelledZip(x.Task, name, x.Test), corpustest.BlindZip(x.Task, name, x.Test)
		for _, served := range [][]byte{labelledZip, blindZip} {
			path := filepath.Join(t.TempDir(), filepath.Base(file))
			if err := os.WriteFile(path, []byte(corpustest.FileIn(served, file)), 0o600); err != nil {
				t.Fatal(err)
			}
			arguments = append(arguments, path)
		}
	}
	for _, x := range corpustest.AllInvented() {
		if x.Task.Format != string(format.PubTator) {
			x.Task.Format = string(format.BioCXML)
		} else {
			add(x, format.PubTator)
		}
		add(x, format.BioCXML)
		add(x, format.BioCJSON)
	}
	out, err := exec.CommandContext(t.Context(), "python3", arguments...).CombinedOutput()
	var lines []string
	for _, counts := range want {
		lines = append(lines, strings.Trim(fmt.Sprint(counts), "[]"))
	}
	if !slices.Equal(strings.Fields(string(out)), strings.Fields(strings.Join(lines, " "))) {
		t.Errorf("bioc gives %v and\n%s\nwant %q", err, out, lines)
	}
}
