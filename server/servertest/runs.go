package servertest

import (
	"bytes"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// SampleRun returns a run on a split of the sample corpus that is the gold, but
// for its first few interactions, which it misses. More misses give a lower F1.
func SampleRun(t testing.TB, split string, misses int) []byte {
	t.Helper()
	task, err := corpus.FindBuiltin("sample")
	Check(t, err)
	gold := corpus.Sample().Split(split)
	labels := slices.Clone(gold.Labels)
	for i := range labels {
		if labels[i] != corpus.None && misses > 0 {
			labels[i] = corpus.None
			misses--
		}
	}
	if misses > 0 {
		t.Fatalf("the sample's %s split has too few interactions to miss", split)
	}
	var run bytes.Buffer
	Check(t, scoring.WriteRun(&run, task.Task, gold.Blind(task.Kind), corpus.Answers{Labels: labels}))
	return run.Bytes()
}
