package importer

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

func checkRoundTrip(t *testing.T, task corpus.Task, split *corpus.Split) {
	t.Helper()
	for _, formatName := range []format.Name{format.XML, format.JSONL} {
		labelled := must(ReadDownload(upload(corpustest.LabelledZip(task, formatName, split))))
		got := labelled.Labelled[split.Name]
		if !reflect.DeepEqual(labelled.Task, task) || !reflect.DeepEqual(got.Gold(task.Kind), split.Gold(task.Kind)) {
			t.Errorf("%s %s as %s: the task or its gold changed", task.Name, split.Name, formatName)
		}
		blind := must(ReadDownload(upload(corpustest.BlindZip(task, formatName, split))))
		for _, download := range []*Download{labelled, blind} {
			if !reflect.DeepEqual(download.Blind[split.Name], split.Blind(task)) {
				t.Errorf("%s %s as %s: the documents changed", task.Name, split.Name, formatName)
			}
		}
		if len(blind.Labelled) > 0 {
			t.Errorf("%s as %s: a blind download was read as gold", task.Name, formatName)
		}
	}
}

func TestDownloadsReadBack(t *testing.T) {
	edited := builtin.Sample().Test.BySentence()
	edited.Documents[0].Sentences[0].Text += "\r\n\t<b> & 'β' 𝛂 \u2028"
	edited.Documents[1].Sentences = append(edited.Documents[1].Sentences, corpus.Sentence{ID: "empty"})
	edited.Documents[2].Name, edited.Documents[3].Name, edited.Documents[4].Name = "../../Same", "../../same", ".."
	edited.Documents[5].Name = "notes.bak"
	edited.Documents[6].Source = "__MACOSX"
	edited.Labels[0] = corpus.Untyped
	split := edited.Split()
	for _, task := range corpustest.SampleTasks() {
		checkRoundTrip(t, task, split)
	}
	seen := map[string]bool{}
	served := corpustest.LabelledZip(corpustest.SampleTasks()[0], format.XML, split)
	for _, file := range corpustest.OpenZip(served).File {
		if name := strings.ToLower(file.Name); !fs.ValidPath(name) || seen[name] {
			t.Errorf("%q is not safe to unpack", file.Name)
		}
		seen[strings.ToLower(file.Name)] = true
	}
}

func TestOfficialDownloadsReadBack(t *testing.T) {
	for _, name := range []string{"ddi2011", "ddi2013", "ddi2013-ner"} {
		task, c := corpustest.Load(t, name)
		checkRoundTrip(t, task, c.Test)
		checkRoundTrip(t, task, c.Dev)
	}
}

func TestNo2011TestFileIsInTheTrainDownload(t *testing.T) {
	task, c := corpustest.Load(t, "ddi2011")
	served := corpustest.LabelledZip(task, format.XML, c.Train, c.Dev)
	inTrain := map[string]bool{}
	for _, file := range corpustest.OpenZip(served).File {
		inTrain[names.Stem(file.Name)] = true
	}
	if len(c.Test.Documents) != 144 || len(inTrain) < 435 {
		t.Fatalf("%d test documents, and %d files in the download", len(c.Test.Documents), len(inTrain))
	}
	for _, doc := range c.Test.Documents {
		if inTrain[doc.Name] {
			t.Errorf("%s is in the train download", doc.Name)
		}
	}
	download := must(ReadDownload(upload(served)))
	mixed := &corpus.Corpus{Train: download.Labelled[corpus.Train], Dev: download.Labelled[corpus.Dev], Test: c.Test}
	audit := AuditCorpus(mixed, task.Kind)
	// Six labels are word for word those of another drug. The official split has them too.
	if byName, byText := audit.Count(TestFileInTrain), audit.Count(TestTextInTrain); byName != 0 || byText != 6 {
		t.Errorf("%d test files are in train, and %d more have the text of a train file", byName, byText)
	}
}
