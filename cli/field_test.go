package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// These tests hold the figures of docs/organizers/other-tasks.md.

func TestExamplesAreTaskFiles(t *testing.T) {
	paths := corpustest.Must(filepath.Glob(filepath.Join("..", "examples", "*.yaml")))
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		d, err := taskfile.Parse(corpustest.Must(os.ReadFile(path)))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if d.Slug+".yaml" != filepath.Base(path) || d.Credit == "" && d.Corpus.Builtin == "" {
			t.Errorf("%s has the slug %s and the credit %q", path, d.Slug, d.Credit)
		}
	}
}

// A hosted task is a file of examples/ in a folder with its corpus.
type hosted struct {
	t         *testing.T
	dir, file string
}

// host copies an example, and beside it a folder of corpustest.Field.
func host(t *testing.T, example, folder string) hosted {
	t.Helper()
	dir := t.TempDir()
	if folder != "" {
		if err := os.CopyFS(dir, os.DirFS(corpustest.Field(t, folder))); err != nil {
			t.Fatal(err)
		}
	}
	h := hosted{t, dir, filepath.Join(dir, example+".yaml")}
	h.write(corpustest.Must(os.ReadFile(filepath.Join("..", "examples", example+".yaml"))))
	return h
}

func (h hosted) write(taskFile []byte) {
	if err := os.WriteFile(h.file, taskFile, 0o600); err != nil {
		h.t.Fatal(err)
	}
}

// setCorpus gives the task other files for train and test, and no dev split of its own.
func (h hosted) setCorpus(train, test string) {
	d := corpustest.Must(taskfile.Parse(corpustest.Must(os.ReadFile(h.file))))
	d.Corpus = taskfile.Origin{Train: []string{train}, Test: []string{test}}
	h.write(corpustest.Must(d.Marshal()))
}

// run runs a command on the task, and returns its standard output.
func (h hosted) run(args ...string) []byte {
	h.t.Helper()
	var stdout, stderr bytes.Buffer
	root := newRootCommand()
	root.SetArgs(append(args, "--task-file", h.file))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	if err := root.ExecuteContext(h.t.Context()); err != nil {
		h.t.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout.Bytes()
}

func (h hosted) score(run string, flags ...string) scoring.Score {
	h.t.Helper()
	var score scoring.Score
	output := h.run(append([]string{"score", "--json", filepath.Join(h.dir, run)}, flags...)...)
	if err := json.Unmarshal(output, &score); err != nil {
		h.t.Fatal(err)
	}
	return score
}

// scoreGold sends the labelled download of the test split as a run.
func (h hosted) scoreGold(flags ...string) scoring.Score {
	h.t.Helper()
	export := []string{"corpus", "export", "--split", "test", "--gold", "--out", filepath.Join(h.dir, "gold.zip")}
	h.run(append(export, flags...)...)
	return h.score("gold.zip", flags...)
}

func countsOf(m scoring.Measures) [3]int { return [3]int{m.TP, m.FP, m.FN} }

func TestFieldRunsGetTheOfficialCounts(t *testing.T) {
	const cdrDev, cdrSample = "CDR_DevelopmentSet.PubTator.txt", "CDR_sample.gold.PubTator"
	const cdrSampleBioC = "CDR_sample.gold.BioC.xml"
	for _, c := range []struct {
		example, folder string
		// train and test, if set, replace the example's corpus with the sample of an evaluation kit.
		train, test string
		run         string
		want        [3]int
	}{
		{"chemprot", "chemprot", "", "", "chemprot_test_gs/chemprot_test_gold_standard.tsv", [3]int{3458, 0, 0}},
		{
			"chemprot", "chemprot", "chemprot_test_gs", "chemprot_sample",
			"chemprot_sample_predictions.tsv", [3]int{121, 21, 118},
		},
		{"bc5cdr", "cdr", cdrDev, cdrSample, "CDR_sample.test.CID.PubTator", [3]int{90, 533, 33}},
		{"bc5cdr", "cdr", cdrDev, cdrSample, "CDR_sample.test.CID.BioC.xml", [3]int{90, 533, 33}},
		{"bc5cdr", "cdr", cdrDev, cdrSampleBioC, "CDR_sample.test.CID.PubTator", [3]int{90, 533, 33}},
		{"bc5cdr", "cdr", cdrDev, cdrSampleBioC, "CDR_sample.test.CID.BioC.xml", [3]int{90, 533, 33}},
		{"bc5cdr-disease-ids", "cdr", cdrDev, cdrSample, "CDR_sample.test.DNER.PubTator", [3]int{149, 57, 65}},
		{"bc5cdr-disease-ids", "cdr", cdrDev, cdrSampleBioC, "CDR_sample.test.DNER.PubTator", [3]int{149, 57, 65}},
		{"bc5cdr-disease-mentions", "cdr", cdrDev, cdrSample, "CDR_sample.test.DNER.PubTator", [3]int{303, 105, 121}},
		{
			"bc5cdr-disease-mentions", "cdr", cdrDev, cdrSampleBioC,
			"CDR_sample.test.DNER.PubTator", [3]int{303, 105, 121},
		},
		{"bc5cdr", "cdr", "", "", "CDR_TestSet.PubTator.txt", [3]int{1066, 0, 0}},
		{"ncbi-disease", "ncbi-disease", "", "", "test.tsv", [3]int{960, 0, 0}},
	} {
		t.Run(strings.Join([]string{c.example, c.test, filepath.Base(c.run)}, ","), func(t *testing.T) {
			task := host(t, c.example, c.folder)
			if c.test != "" {
				task.setCorpus(c.train, c.test)
			}
			if got := countsOf(task.score(c.run).Ranking()); got != c.want {
				t.Errorf("TP, FP and FN are %v, want %v", got, c.want)
			}
		})
	}
}

func TestFieldSemEval2010(t *testing.T) {
	score := host(t, "semeval2010", "semeval2010").score("run.txt")
	mean, micro := fourPlaces(score.Ranked.F1), fourPlaces(score.Classification.F1)
	if score.Ranked.Measure != "mean_f1" || mean != "0.8362" || micro != "0.8436" {
		t.Errorf("%s is %s, and the micro F1 %s", score.Ranked.Measure, mean, micro)
	}
}

func TestFieldBioRED(t *testing.T) {
	task := host(t, "biored", "biored")
	lines := task.score("Test.PubTator").Lines()
	if len(lines) != 3 {
		t.Errorf("the measures are %v", lines)
	}
	for _, line := range lines {
		if got := countsOf(line.Measures); got != [3]int{1163, 0, 0} {
			t.Errorf("%s has %v", line.Name, got)
		}
	}

	signatures := map[string]bool{}
	for _, gold := range []string{"Dev.PubTator", "Dev.BioC.XML", "Dev.BioC.JSON"} {
		task.setCorpus("Test.PubTator", gold)
		score := task.score("Dev.PubTator")
		if got := countsOf(score.Novelty.Measures); got != [3]int{1162, 0, 0} {
			t.Errorf("Dev.PubTator has %v against %s", got, gold)
		}
		signatures[score.Signature] = true
	}
	if len(signatures) != 1 {
		t.Errorf("the three golds differ: %v", signatures)
	}
}

func TestFieldAIMed(t *testing.T) {
	task := host(t, "aimed", "ppi")
	if got := countsOf(task.scoreGold().Ranking()); got != [3]int{191, 0, 0} {
		t.Errorf("the gold has %v", got)
	}
	var stats corpusStats
	if err := json.Unmarshal(task.run("corpus", "stats", "--json"), &stats); err != nil {
		t.Fatal(err)
	}
	relations := map[string]int{}
	for _, split := range stats.Splits {
		relations[split.Split] = split.Interactions
	}
	if relations["train+dev"] != 800 || relations["test"] != 191 {
		t.Errorf("the splits have these relations: %v", relations)
	}
}

func TestFieldEndToEndGoldIsAPerfectRun(t *testing.T) {
	check := func(task hosted, relations int, flags ...string) {
		score := task.scoreGold(flags...)
		if score.Ranked.TP != relations || len(score.Lines()) != 6 {
			task.t.Errorf("it finds %d relations, and has the measures %v", score.Ranked.TP, score.Lines())
		}
		for _, line := range score.Lines() {
			if line.F1 != 1 {
				task.t.Errorf("%s has F1 %v", line.Name, line.F1)
			}
		}
	}
	t.Run("chemprot", func(t *testing.T) { check(host(t, "chemprot-end-to-end", "chemprot"), 3458) })
	t.Run("ddi2013", func(t *testing.T) {
		check(host(t, "ddi2013-end-to-end", ""), 979, "--corpora", corpustest.Archives(t).Dir)
	})
}
