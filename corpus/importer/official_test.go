package importer

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// The manual states these figures.
func TestOfficialRepeatsAndOddities(t *testing.T) {
	_, c2011 := corpustest.Load(t, "ddi2011")
	_, c2013 := corpustest.Load(t, "ddi2013")
	if n := AuditCorpus(c2011, corpus.Detection).Count(TestPairsInTrain); n != 59 {
		t.Errorf("%d of the 2011 test sentences with pairs are in its train, want 59", n)
	}
	mixed := &corpus.Corpus{Train: c2013.Train, Dev: c2013.Dev, Test: c2011.Test}
	if n := AuditCorpus(mixed, corpus.Detection).Count(TestPairsInTrain); n != 935 {
		t.Errorf("%d of the 2011 test sentences with pairs are in the 2013 train, want 935", n)
	}
	training, empty := corpus.Join(corpus.Train, c2013.Train, c2013.Dev), 0
	for _, sentence := range corpus.Sentences(training.Documents) {
		if strings.TrimSpace(sentence.Text) == "" {
			empty++
		}
	}
	untyped := corpus.Candidates(training.Documents)[slices.Index(training.PairLabels(), corpus.Untyped)].ID
	if empty != 71 || untyped != "DDI-DrugBank.d236.s29.p0" {
		t.Errorf("%d sentences are empty, and %s has no type", empty, untyped)
	}
}

// under returns the files of an archive whose names start with a prefix.
func under(t *testing.T, archive, prefix string) (source Source) {
	for _, file := range corpustest.OpenArchive(t, archive).File {
		if strings.HasPrefix(file.Name, prefix) && !names.IsLitter(file.Name) && !file.FileInfo().IsDir() {
			source.Files = append(source.Files, File{file.Name, must(io.ReadAll(must(file.Open())))})
		}
	}
	return source
}

func TestImportingTheOfficialXMLGivesTheBuiltin(t *testing.T) {
	_, want := corpustest.Load(t, "ddi2013")
	train := under(t, corpustest.Archive2013, "DDICorpus/Train/")
	test := under(t, corpustest.Archive2013, "DDICorpus/Test/Test for DDI")
	got, _, audit, err := Import(train, test, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		if got.Split(name).Digest(corpus.Classification) != want.Split(name).Digest(corpus.Classification) {
			t.Errorf("%s differs", name)
		}
	}
	if !strings.HasSuffix(corpus.Candidates(got.Test.Documents)[0].ID, ".p0") ||
		*audit.GivenAway != (overlap.Overlap{Given: 42, Answers: 979}) {
		t.Errorf("the pairs lost their ids, or %+v is given away", audit.GivenAway)
	}
	if audit.Count(TestTextInTrain) != 2 || audit.Count(TestPairsInTrain) != 25 || audit.Count(TypeMissing) != 1 {
		t.Errorf("%+v", audit)
	}
}

func TestImportingTheOfficialBrat(t *testing.T) {
	const archive = "DDICorpus-2013-brat.zip"
	train := under(t, archive, "DDICorpusBrat/Train/")
	test := under(t, archive, "DDICorpusBrat/Test/")
	c, task, audit, err := Import(train, test, Options{AcceptLoss: true})
	if err != nil {
		t.Fatal(err)
	}
	all := corpus.Join("", c.Train, c.Dev, c.Test).Stats()
	lost := audit.Count(CrossSentence) + audit.Count(MultiLabel) + audit.Count(NotAPair)
	if len(c.Test.Documents) != 303 || all.Mentions != 18491 ||
		all.Interactions+lost != 5000 || lost > 25 || len(all.BySource) != 2 {
		t.Errorf("%+v, with %d relations lost", all, lost)
	}
	if got := strings.Join(task.Types, " "); got != "ADVISE EFFECT INT MECHANISM" {
		t.Errorf("the types are %s", got)
	}
}

func TestTheSampleHasNothingAmiss(t *testing.T) {
	if audit := AuditCorpus(builtin.Sample(), corpus.Classification); len(audit.Findings) > 0 {
		t.Errorf("%+v", audit.Findings)
	}
}
