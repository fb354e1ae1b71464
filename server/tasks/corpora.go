package tasks

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A packedCorpus is a corpus in the form that is stored.
type packedCorpus struct {
	spec       corpus.Task
	train, dev store.PackedGold
	// test is nil if the organizer will give it later.
	test *packedTest
}

func packCorpus(spec corpus.Task, c *corpus.Corpus) (packed *packedCorpus, err error) {
	packed = &packedCorpus{spec: spec}
	if packed.train, err = store.PackGold(c.Train); err != nil {
		return nil, err
	}
	if packed.dev, err = store.PackGold(c.Dev); err != nil {
		return nil, err
	}
	if c.Test != nil {
		packed.test, err = packTest(c.Test)
	}
	return packed, err
}

func (p *packedCorpus) golds() []store.PackedGold {
	golds := []store.PackedGold{p.train, p.dev}
	if p.test != nil {
		golds = append(golds, p.test.gold)
	}
	return golds
}

// addFirstGolds stores the first version of some splits.
func addFirstGolds(req *state.Request, tx *store.Tx, taskID int64, golds ...store.PackedGold) error {
	for _, gold := range golds {
		gold.TaskID = taskID
		gold.Version = 1
		gold.State = contest.GoldCurrent
		gold.CreatedAt = req.Now
		if err := tx.AddGold(&gold); err != nil {
			return err
		}
	}
	return nil
}

func removeCorpus(tx *store.Tx, t *contest.Task) error {
	if err := tx.DeleteBaselineRuns(t.ID); err != nil {
		return err
	}
	for _, gold := range t.Golds {
		if err := tx.DeleteGold(gold.ID); err != nil {
			return err
		}
	}
	return nil
}

// takeTest notes in a task's record that it gets this test split, which may be nil, in place of any other.
func takeTest(t *contest.Task, test *packedTest) {
	t.GoldReleased = false
	if test == nil {
		t.Share, t.GoldWasReleased = nil, false
		return
	}
	t.Share = test.share
	t.GoldWasReleased = t.GoldWasReleased && contest.SameGold(t.Gold(corpus.Test), &test.gold.Gold)
}
