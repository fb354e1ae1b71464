package importer

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// wholeFormats lists the downloads of a task that hold all its gold.
func wholeFormats(t *testing.T, task corpus.Task) []format.Name {
	t.Helper()
	var whole []format.Name
	for _, name := range format.Writable(task) {
		if name.Writer().ReadBack != nil {
			whole = append(whole, name)
		}
	}
	if len(whole) < 2 {
		t.Fatalf("%s can be read back only as %q", task.Name, whole)
	}
	return whole
}

func TestEveryKindsDownloadsImportAsTheirTask(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		for _, name := range wholeFormats(t, x.Task) {
			source := func(split *corpus.Split) Source { return upload(corpustest.LabelledZip(x.Task, name, split)) }
			options := Options{Kind: x.Task.Kind, Dev: source(x.Dev), GiveMentions: x.Task.GiveMentions}
			c, task, _, err := Import(source(x.Train), source(x.Test), options)
			if err != nil {
				t.Errorf("%s as %s: %v", x.Task.Name, name, err)
				continue
			}
			task.Name, task.Format = x.Task.Name, x.Task.Format
			if !reflect.DeepEqual(task, x.Task) {
				t.Errorf("%s as %s is %+v", x.Task.Name, name, task)
			}
			for _, want := range x.Splits() {
				if got := c.Split(want.Name); got.Checksum() != want.Checksum() {
					t.Errorf("%s as %s: %s begins with %+v", x.Task.Name, name, want.Name, got.Documents[0])
				}
			}
		}
	}
}

func TestEveryKindsGoldCanBeCorrectedUnseen(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		for change, want := range x.Edits() {
			for _, name := range wholeFormats(t, x.Task) {
				got, _, err := correct(x.Task, x.Test, upload(corpustest.LabelledZip(x.Task, name, want)), false)
				if err != nil || got.Digest(x.Task.Kind) != want.Digest(x.Task.Kind) {
					t.Errorf("%s as %s lost %s: %v", x.Task.Name, name, change, err)
					continue
				}
				for _, blind := range format.Writable(x.Task) {
					before, after := corpustest.BlindZip(x.Task, blind, x.Test), corpustest.BlindZip(x.Task, blind, got)
					if !bytes.Equal(before, after) {
						t.Errorf("%s: %s in %s shows in the blind %s", x.Task.Name, change, name, blind)
					}
				}
			}
		}
	}
}

// FuzzEveryKind holds whatever an import accepts to what the rest of the program relies on.
func FuzzEveryKind(f *testing.F) {
	for _, x := range corpustest.AllInvented() {
		two := x.Test.Select(corpus.Test, func(d int) bool { return d < 2 })
		for _, name := range format.Writable(x.Task) {
			var all bytes.Buffer
			served := corpustest.LabelledZip(x.Task, name, two)
			for _, file := range corpustest.OpenZip(served).File {
				if !describesCorpus(file.Name) {
					all.WriteString(corpustest.FileIn(served, file.Name))
				}
			}
			f.Add(all.String(), string(x.Task.Kind))
		}
	}
	f.Add("A\tB-x\nb\tO\n\nC\tB-x\n", "")
	f.Add("1\t\"<e1>A</e1> b <e2>c</e2>\"\nX(e2,e1)\n\n2\t\"<e1>D</e1> <e2>e</e2>\"\nOther\n", "")
	f.Fuzz(func(t *testing.T, text, kind string) {
		options := Options{Kind: corpus.Kind(kind), AcceptLoss: true}
		c, task, _, err := Import(filesOf("a", text), Source{}, options)
		if err != nil {
			return
		}
		for _, split := range c.Splits() {
			if err := split.Check(); err != nil {
				t.Fatal(err)
			}
			overlap.NewFingerprint(split, task.Kind)
			read, err := ReadDownload(upload(corpustest.LabelledZip(task, format.JSONL, split)))
			if err != nil || read.Labelled[split.Name].Digest(task.Kind) != split.Digest(task.Kind) {
				t.Fatalf("%s does not read back: %v", split.Name, err)
			}
		}
	})
}
