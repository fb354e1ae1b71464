package tasks

import (
	"context"
	"log/slog"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A newGold is a gold that is yet to be stored, with its documents. It gets its id when it is staged.
type newGold struct {
	contest.Gold
	split corpus.View
}

func describeGold(spec corpus.Task, split corpus.View) *newGold {
	gold := &newGold{Gold: contest.NewGold(split), split: split}
	if gold.Split == corpus.Test {
		gold.Giveaways = append([]string{}, importer.Giveaways(spec, split)...)
	}
	return gold
}

// A newCorpus is a corpus that is yet to be stored.
type newCorpus struct {
	spec       corpus.Task
	train, dev *newGold
	// test is nil if the organizer will give it later.
	test *newTest
}

func describeCorpus(ctx context.Context, spec corpus.Task, c corpus.Views) (*newCorpus, error) {
	if err := watcherOf(ctx).Tell("Taking the splits’ checksums", 0, 0); err != nil {
		return nil, err
	}
	described := &newCorpus{spec: spec, train: describeGold(spec, c.Train), dev: describeGold(spec, c.Dev)}
	if c.Test != nil {
		described.test = describeTest(spec, c.Test)
	}
	return described, nil
}

func (c *newCorpus) golds() []*newGold {
	golds := []*newGold{c.train, c.dev}
	if c.test != nil {
		golds = append(golds, c.test.gold)
	}
	return golds
}

// storeGolds stores the golds' documents where nobody sees them, and then calls commit, whose
// one short transaction may add the golds to a task. It leaves nothing of those that were not
// added, or of any that the transaction deleted.
func (s *Service) storeGolds(ctx context.Context, task corpus.Task, golds []*newGold, commit func() error) error {
	defer s.unstage(context.WithoutCancel(ctx), golds)
	for _, gold := range golds {
		if err := s.stage(ctx, task, gold); err != nil {
			return err
		}
	}
	return commit()
}

func (s *Service) stage(ctx context.Context, task corpus.Task, gold *newGold) error {
	watch := watcherOf(ctx)
	stored := func(n int) error { return watch.Tell("Storing "+gold.Split, n, gold.split.Len()) }
	if gold.Split != corpus.Train {
		gold.RunLimit = scoring.MaxRunBytes(task, gold.split)
	}
	if err := s.state.Store.StageGold(ctx, &gold.Gold, gold.split, stored); err != nil {
		return err
	}
	// Otherwise the next catalog would make it, while every request waits.
	fingerprint, err := store.PackFingerprint(gold.ID, task.Kind, overlap.NewFingerprint(gold.split, task.Kind))
	if err != nil {
		return err
	}
	return s.state.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveFingerprint(fingerprint) })
}

func (s *Service) unstage(ctx context.Context, golds []*newGold) {
	for _, gold := range golds {
		if gold.ID == 0 {
			continue
		}
		if err := s.state.Store.UnstageGold(ctx, gold.ID); err != nil {
			slog.Warn("a gold that was not added is left for later", "error", err)
		}
	}
	s.sweepGolds(ctx)
}

// sweepGolds frees the room of deleted golds, and of imports that were killed. The next call does what this one cannot.
func (s *Service) sweepGolds(ctx context.Context) {
	if err := s.state.Store.SweepGolds(ctx); err != nil {
		slog.Warn("the documents of deleted golds are left for later", "error", err)
	}
}

// addFirstGolds gives a task the first version of some splits, which have been staged.
func addFirstGolds(req *state.Request, tx *store.Tx, taskID int64, golds ...*newGold) error {
	for _, staged := range golds {
		gold := staged.Gold
		gold.TaskID = taskID
		gold.Version = 1
		gold.State = contest.GoldCurrent
		gold.CreatedAt = req.Now
		if err := tx.AddGold(gold); err != nil {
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
func takeTest(t *contest.Task, test *newTest) {
	t.GoldReleased = false
	if test == nil {
		t.Share, t.GoldWasReleased = nil, false
		return
	}
	t.Share = test.share
	t.GoldWasReleased = t.GoldWasReleased && contest.SameGold(t.Gold(corpus.Test), &test.gold.Gold)
}
