package pinned

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// addScores adds all that the offline commands say of a run, and of it beside a rival.
func (tr *transcript) addScores(task []string, run, rival string) {
	tr.t.Helper()
	for _, words := range []string{"check", "score --details", "score --errors", "compare --errors"} {
		args := slices.Concat(strings.Fields(words), task, []string{"--json", run})
		if args[0] == "compare" {
			args = append(args, rival)
		}
		tr.add(words, ddiboard(tr.t, args...))
	}
	tr.add("score --errors --csv", ddiboard(tr.t, slices.Concat([]string{"score", "--errors", "--csv", run}, task)...))
}

func TestScoresOnAnOwnCorpus(t *testing.T) {
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			tr := &transcript{t: t}
			tr.addScores(ownData(kind), runFile(kind+"-good"), runFile(kind+"-poor"))
			tr.compare("scores-" + kind)
		})
	}
}

func TestScoresOnTheSample(t *testing.T) {
	t.Parallel()
	task := []string{"--task", "sample"}
	example := filepath.Join(t.TempDir(), "example.txt")
	ddiboard(t, "corpus", "export", "--task", "sample", "--example-run", "--out", example)
	rules := filepath.Join(t.TempDir(), "rules.txt")
	check(t, os.WriteFile(rules, ddiboard(t, "baseline", "run", "rules", "--task", "sample"), 0o600))
	tr := &transcript{t: t}
	tr.add("the example run", []byte("digest "+digest(readFile(t, example))+"\n"))
	tr.addScores(task, example, rules)
	tr.compare("scores-sample")
}

// The networks are left out: what they learn depends on the processor's kernels.
func TestBaselinesRuns(t *testing.T) {
	relations := []string{"majority", "cooccurrence", "rules", "naive-bayes", "svm", "forest"}
	for _, c := range []struct {
		name      string
		task      []string
		baselines []string
	}{
		{"sample", []string{"--task", "sample"}, relations},
		{"detection", ownData("detection"), relations},
		{"entities", ownData("entities"), []string{"dictionary", "crf"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			tr := &transcript{t: t}
			for _, baseline := range c.baselines {
				run := ddiboard(t, append([]string{"baseline", "run", baseline}, c.task...)...)
				tr.add(fmt.Sprintf("%s, with the digest %s", baseline, digest(run)), positives(run))
			}
			tr.compare("baselines-" + c.name)
		})
	}
}

// positives returns a run's lines but for its negative pairs, which its digest covers.
func positives(run []byte) []byte {
	var kept []byte
	for line := range strings.Lines(string(run)) {
		if !strings.HasSuffix(line, "|0|null\n") && !strings.HasSuffix(line, "\t0\n") {
			kept = append(kept, line...)
		}
	}
	return kept
}
