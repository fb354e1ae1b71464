package scores

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/contest"
)

func TestAGoldThatCannotFitIsRefused(t *testing.T) {
	pairs := corpus.Counts{Documents: 33_000, Sentences: 226_000, Mentions: 530_000, Pairs: 1_000_000}
	names := corpus.Counts{Documents: 50_000, Sentences: 1_000_000, Mentions: 3_000_000}
	for name, c := range map[string]struct {
		kind             corpus.Kind
		counts           corpus.Counts
		keyMiB, limitMiB int64
		fits             bool
	}{
		"pairs at the limit":         {corpus.Classification, pairs, 350, 1024, true},
		"the same in half as much":   {corpus.Classification, pairs, 350, 512, false},
		"three million mentions":     {corpus.Entities, names, 900, 1024, false},
		"the same on a large server": {corpus.Entities, names, 900, 4096, true},
	} {
		task := &contest.Task{TaskRecord: contest.TaskRecord{Spec: corpus.Task{Kind: c.kind}}}
		gold := &contest.Gold{Split: corpus.Test, Stats: corpus.Stats{Counts: c.counts}}
		err := requireFit(task, gold, c.keyMiB*memory.MiB, c.limitMiB*memory.MiB)
		if (err == nil) != c.fits {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
