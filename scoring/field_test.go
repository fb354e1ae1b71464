package scoring_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/corpus/importer/importertest"
	"github.com/ddiboard/ddiboard/scoring"
)

func fieldFixture(t *testing.T, name string) fixture {
	t.Helper()
	task, c := importertest.Load(t, name)
	return newFixture(task, c.Test)
}

func fieldFile(t *testing.T, path string) string {
	t.Helper()
	return string(must(os.ReadFile(corpustest.Field(t, path))))
}

// The figures of the runs that are not the gold itself are those of each task's official scorer.
func TestTheFieldsOwnRunsGetTheirOfficialCounts(t *testing.T) {
	for _, c := range []struct {
		corpus, run, layout string
		want                [3]int // TP, FP and FN
	}{
		{"chemprot", "chemprot/chemprot_test_gs/chemprot_test_gold_standard.tsv", "ChemProt", [3]int{3458, 0, 0}},
		{"chemprot", "chemprot/chemprot_test_gs/chemprot_test_relations_gs.tsv", "ChemProt", [3]int{3458, 0, 0}},
		{"chemprot-sample", "chemprot/chemprot_sample_predictions.tsv", "ChemProt", [3]int{121, 21, 118}},
		{"semeval2010", "semeval2010/TEST_FILE_FULL.TXT", "SemEval-2010", [3]int{2263, 0, 0}},
		{"cdr-sample", "cdr/CDR_sample.test.CID.PubTator", "PubTator", [3]int{90, 533, 33}},
		{"cdr-sample", "cdr/CDR_sample.test.CID.BioC.xml", "BioC XML", [3]int{90, 533, 33}},
		{"cdr-sample-bioc", "cdr/CDR_sample.test.CID.PubTator", "PubTator", [3]int{90, 533, 33}},
		{"cdr-sample-bioc", "cdr/CDR_sample.test.CID.BioC.xml", "BioC XML", [3]int{90, 533, 33}},
		{"cdr-sample-concepts", "cdr/CDR_sample.test.DNER.PubTator", "PubTator", [3]int{149, 57, 65}},
		{"cdr-sample-entities", "cdr/CDR_sample.test.DNER.PubTator", "PubTator", [3]int{303, 105, 121}},
		{"cdr", "cdr/CDR_TestSet.PubTator.txt", "PubTator", [3]int{1066, 0, 0}},
		{"biored", "biored/Test.PubTator", "PubTator", [3]int{1163, 0, 0}},
		{"ncbi-disease", "ncbi-disease/test.tsv", "tokens", [3]int{960, 0, 0}},
		{"aimed", "ppi/AIMed-test.xml", "the corpus's XML", [3]int{191, 0, 0}},
	} {
		t.Run(c.corpus+" "+c.run, func(t *testing.T) {
			f := fieldFixture(t, c.corpus)
			run := f.read(t, fieldFile(t, c.run))
			if got := f.counts(run.Answers); got != c.want || run.Suspect != "" {
				t.Errorf("counts %v, want %v; %s %q", got, c.want, run.Suspect, run.Notices)
			}
			if got := run.Summary.Layout; !strings.HasPrefix(got, c.layout) {
				t.Errorf("read as %s", got)
			}
			f.checkWrittenBack(t, run.Answers)
		})
	}
}

func TestSemEval2010sOwnRunGetsItsOfficialFigures(t *testing.T) {
	f := fieldFixture(t, "semeval2010")
	file := fieldFile(t, "semeval2010/run.txt")
	run := f.read(t, file)
	score := f.scorer.Score(run)
	if got := fmt.Sprintf("%.4f %.4f", score.Ranking().F1, score.Classification.F1); got != "0.8362 0.8436" {
		t.Errorf("the mean and the micro F1 are %s", got)
	}
	if f.write(run.Answers) != strings.ReplaceAll(file, "\r", "") {
		t.Error("written again, it is not the same file")
	}
}

func TestBioREDsTestSplitIsPerfectByAllThreeMeasures(t *testing.T) {
	f := fieldFixture(t, "biored")
	score := f.scorer.Score(f.read(t, fieldFile(t, "biored/Test.PubTator")))
	for _, got := range []*scoring.PairMeasures{score.Classification, score.Detection, score.Novelty} {
		if got.TP != 1163 || got.F1 != 1 {
			t.Errorf("scores %+v", got)
		}
	}
}

func TestBioREDsDevSplitIsAPerfectRunInEachOfItsFormats(t *testing.T) {
	task, c := importertest.Load(t, "biored")
	f := newFixture(task, c.Dev)
	for _, name := range []string{"Dev.PubTator", "Dev.BioC.XML", "Dev.BioC.JSON"} {
		run := f.read(t, fieldFile(t, "biored/"+name))
		for d, gold := range c.Dev.Gold(task.Kind) {
			if !slices.Equal(run.Answers[d].Relations, gold.Relations) {
				t.Fatalf("%s, document %d: %v, want %v", name, d, run.Answers[d].Relations, gold.Relations)
			}
		}
	}
}

func TestChemProtsOwnFilesAreAPerfectEndToEndRun(t *testing.T) {
	f := fieldFixture(t, "chemprot-end-to-end")
	const folder = "chemprot/chemprot_test_gs/chemprot_test_"
	run := f.read(t, zipped(
		"relations.tsv",
		fieldFile(t, folder+"gold_standard.tsv"),
		"entities.tsv",
		fieldFile(t, folder+"entities_gs.tsv"),
		"abstracts.tsv",
		fieldFile(t, folder+"abstracts_gs.tsv"),
	))
	if got := f.counts(run.Answers); got != [3]int{3458, 0, 0} {
		t.Errorf("counts %v", got)
	}
	f.checkWrittenBack(t, run.Answers)
}

var fieldCorpora = []string{
	"chemprot-sample", "chemprot-end-to-end", "semeval2010", "cdr-sample", "cdr-sample-bioc",
	"cdr-sample-concepts", "cdr-sample-entities", "biored", "ncbi-disease", "aimed",
}

func TestEachOfTheFieldsLabelledDownloadsIsAPerfectRun(t *testing.T) {
	for _, name := range fieldCorpora {
		t.Run(name, func(t *testing.T) { fieldFixture(t, name).checkDownloads(t) })
	}
}

func TestTheDDICorpusEndToEnd(t *testing.T) {
	official := must(builtin.Find("ddi2013"))
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		t.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	c := must(official.Load(t.Context(), builtin.Archives{Dir: dir}))
	c, task, _, err := importer.Recast(c, official.Task, importer.Options{Kind: corpus.EndToEnd})
	if err != nil {
		t.Fatal(err)
	}
	f := newFixture(task, c.Test)
	f.checkDownloads(t)
	f.checkExampleRun(t)
}

func TestEachOfTheFieldsTasksHasAnExampleRun(t *testing.T) {
	for _, name := range fieldCorpora {
		t.Run(name, func(t *testing.T) { fieldFixture(t, name).checkExampleRun(t) })
	}
}
