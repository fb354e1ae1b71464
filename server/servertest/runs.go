package servertest

import (
	"bytes"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
)

// SampleRun returns a run on a split of the sample corpus that is the gold, but
// for its first few interactions, which it misses. More misses give a lower F1.
func SampleRun(t testing.TB, split string, misses int) []byte {
	t.Helper()
	task, err := builtin.Find("sample")
	Check(t, err)
	gold := builtin.Sample().Split(split)
	labels := gold.PairLabels()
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
	Check(t, scoring.WriteRun(&run, task.Task, gold.Blind(task.Task), corpus.AnswerPairs(gold.Documents, labels)))
	return run.Bytes()
}

// Relabelled returns a copy of a split whose first pairs have these labels.
func Relabelled(split *corpus.Split, labels ...corpus.Label) *corpus.Split {
	bySentence := split.BySentence()
	copy(bySentence.Labels, labels)
	return bySentence.Split()
}
