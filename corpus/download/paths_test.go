package download_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/internal/filename"
	"github.com/ddiboard/ddiboard/scoring"
)

// readUnpacked reads a download back from a folder.
func readUnpacked(t *testing.T, zipped []byte) *corpus.Split {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, corpustest.OpenZip(zipped)); err != nil {
		t.Fatal(err)
	}
	return corpustest.Must(importer.ReadDownload(importer.Source{Paths: []string{folder}})).Labelled[corpus.Test]
}

func TestEveryPathCanBeUnpackedOnWindowsAndMacOS(t *testing.T) {
	standIn := func(document int) string { return filename.StandIn(fmt.Sprint("d", document)) + ".xml" }
	documents := []struct{ source, name, path string }{
		{"", "aux", standIn(0)},
		{"", "Nul.tar", standIn(1)},
		{"", "COM¹", standIn(2)},
		{"", "con .a", standIn(3)},
		{"", "conin$", standIn(4)},
		{"", "a\uffff", standIn(5)},
		{"", "caf\u00e9", "caf\u00e9.xml"},
		{"", "cafe\u0301", standIn(7)},
		{"", "λόγος", "λόγος.xml"},
		{"", "ΛΌΓΟΣ", standIn(9)},
		{"x.xml", "a", "x.xml/a.xml"},
		{"", "x", standIn(11)},
		{"", "auxin", "auxin.xml"},
		{"", "AUXIN", "AUXIN_2.xml"},
		{"", "com10", "com10.xml"},
		{"", "what?. ", "what_.xml"},
		{"aux", "a", "aux+321f6814/a.xml"},
		{"aux", "b", "aux+321f6814/b.xml"},
		{"Notes", "a", "Notes/a.xml"},
		{"notes", "b", filename.StandIn("notes") + "/b.xml"},
		{"auxin.xml", "a", filename.StandIn("auxin.xml") + "/a.xml"},
	}
	sentences := corpus.SentenceSplit{Name: corpus.Test}
	want := []string{"README.txt", "task.json"}
	for i, d := range documents {
		sentences.Documents = append(sentences.Documents, corpus.SentenceDocument{
			ID: fmt.Sprint("d", i), Name: d.name, Source: d.source,
			Sentences: []corpus.Sentence{{ID: fmt.Sprint("s", i), Text: "A text."}},
		})
		want = append(want, "test/"+d.path)
	}
	zipped := corpustest.LabelledZip(corpustest.SampleTasks()[0], format.XML, sentences.Split())
	var got []string
	for _, file := range corpustest.OpenZip(zipped).File {
		got = append(got, file.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	for i, doc := range readUnpacked(t, zipped).Documents {
		if doc.Name != documents[i].name || doc.Source != documents[i].source {
			t.Errorf("document %d came back as %q of %q", i, doc.Name, doc.Source)
		}
	}
}

func TestBratFilesUnderStandInsKeepTheirDocuments(t *testing.T) {
	ids := []string{"aux", "aux_", "prn.1", strings.Repeat("long", 70), "straße", "strasse"}
	const annotations = "T1\tChemical 0 6\tVelkan\nT2\tGene 13 17\tABC1\nR1\tbinds Arg1:T1 Arg2:T2\n"
	corpusIn := func(split string, ids ...string) importer.Source {
		var files []importer.File
		for _, id := range ids {
			files = append(files,
				importer.File{Name: id + ".txt", Content: []byte("Velkan binds ABC1 in " + split + " " + id)},
				importer.File{Name: id + ".ann", Content: []byte(annotations)})
		}
		return importer.Source{Files: files}
	}
	options := importer.Options{Kind: corpus.EndToEnd, Dev: corpusIn("dev", "b")}
	views, task, _, err := importer.ImportViews(corpusIn("train", "a"), corpusIn("test", ids...), options)
	if err != nil {
		t.Fatal(err)
	}
	test := views.Load().Test
	zipped := corpustest.LabelledZip(task, format.Standoff, test)
	standIns := 0
	for _, file := range corpustest.OpenZip(zipped).File {
		if filename.Refused(path.Base(file.Name)) {
			t.Errorf("the download has %s", file.Name)
		}
		standIns += strings.Count(file.Name, filename.StandInMark)
	}
	if standIns != 2*4 {
		t.Errorf("%d files have stand-ins", standIns)
	}
	for _, split := range []*corpus.Split{test, readUnpacked(t, zipped)} {
		if split.Digest(task.Kind) != test.Digest(task.Kind) {
			t.Error("the download reads back as another split")
		}
		run, err := scoring.NewReader(task, split.Blind(task)).Read(zipped)
		if err != nil {
			t.Fatal(err)
		}
		if run.Summary.Covered != len(ids) {
			t.Errorf("the download, as a run, covers %d documents", run.Summary.Covered)
		}
	}
}
