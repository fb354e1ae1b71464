package contest

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// rescoreBatch is how many runs are stored in one transaction.
const rescoreBatch = 50

// goldByID returns a gold with its task, or nils.
func (c *catalog) goldByID(id int64) (*task, *store.Gold) {
	for _, t := range c.tasks {
		if gold := find(t.golds, func(g *store.Gold) bool { return g.ID == id }); gold != nil {
			return t, gold
		}
	}
	return nil, nil
}

// Rescore brings the scores of a gold's task up to date: after an upgrade of the scorer, and under
// a correction. If that has been applied, it then switches the boards over in one step.
// It is safe to repeat, and to run twice at once.
func (c *Contest) Rescore(ctx context.Context, goldID int64) error {
	s, err := c.look(ctx, Operator)
	if err != nil {
		return err
	}
	t, _ := s.goldByID(goldID)
	if t == nil {
		return nil
	}
	// A score under a correction may follow from the one in force, so that comes first.
	if err := c.updateScores(ctx, Operator, t.Slug); err != nil {
		return err
	}
	for {
		if err := c.rescoreGold(ctx, goldID); err != nil {
			return err
		}
		done, err := c.finishCorrection(ctx, goldID)
		if done || err != nil {
			return err
		}
	}
}

// finishCorrection puts an applied correction in force, and reports whether nothing is left to do for this gold.
func (c *Contest) finishCorrection(ctx context.Context, goldID int64) (done bool, err error) {
	err = c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		t, gold := s.goldByID(goldID)
		if gold == nil || gold.State != store.GoldApplying {
			done = true
			return nil
		}
		due, err := s.hasUnscoredRuns(gold)
		if due || err != nil {
			return err
		}
		done = true
		if err := tx.SetGoldState(t.gold(gold.Split).ID, store.GoldPast); err != nil {
			return err
		}
		return tx.SetGoldState(gold.ID, store.GoldCurrent)
	})
	return done, err
}

// updateScores brings up to date the scores that a task's boards show, and the documents that its
// phases rank on. It is for organizers' calls that change or fix a board, and writes nothing if all is well.
func (c *Contest) updateScores(ctx context.Context, v Viewer, slug string) error {
	for {
		s, t, err := c.oversee(ctx, v, slug)
		if err != nil {
			return err
		}
		outdated, err := s.outdated(t)
		if !outdated || err != nil {
			return err
		}
		for _, gold := range t.shownGolds() {
			if err := c.rescoreGold(ctx, gold.ID); err != nil {
				return err
			}
		}
		if err := c.switchPhases(ctx, slug); err != nil {
			return err
		}
	}
}

// shownGolds lists the golds that are or were in force, the latest first.
func (t *task) shownGolds() []*store.Gold {
	golds := slices.DeleteFunc(slices.Clone(t.golds), func(g *store.Gold) bool { return g == t.correction(corpus.Test) })
	slices.Reverse(golds)
	return golds
}

// outdated reports whether updateScores has work to do.
func (s *scene) outdated(t *task) (bool, error) {
	due, err := s.hasUnscoredRuns(t.shownGolds()...)
	if due || err != nil {
		return due, err
	}
	phases, err := s.phasesToSwitch(t)
	return len(phases) > 0, err
}

func (s *scene) hasUnscoredRuns(golds ...*store.Gold) (bool, error) {
	for _, gold := range golds {
		runs, err := s.db.UnscoredRuns(gold, 0, 1)
		if len(runs) > 0 || err != nil {
			return len(runs) > 0, err
		}
	}
	return false, nil
}

// switchPhases changes the documents that phases rank on, once all their runs have scores on those.
func (c *Contest) switchPhases(ctx context.Context, slug string) error {
	return c.organizeTask(ctx, Operator, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		phases, err := s.phasesToSwitch(t)
		if len(phases) == 0 || err != nil {
			return "", err
		}
		due, err := s.hasUnscoredRuns(t.shownGolds()...)
		if due || err != nil {
			return "", err
		}
		for _, row := range phases {
			if err := tx.SavePhase(&row); err != nil {
				return "", err
			}
		}
		return "", nil
	})
}

// rescoreGold goes once over the runs whose scores under a gold are not up to date.
// It reads their files outside the transactions, so that uploads need not wait.
func (c *Contest) rescoreGold(ctx context.Context, goldID int64) error {
	for after := int64(0); ; {
		s, err := c.look(ctx, Operator)
		if err != nil {
			return err
		}
		t, gold := s.goldByID(goldID)
		if gold == nil {
			return nil
		}
		runs, err := s.db.UnscoredRuns(gold, after, rescoreBatch)
		if len(runs) == 0 || err != nil {
			return err
		}
		if err := s.rescoreRuns(t, gold, runs); err != nil {
			return err
		}
		after = runs[len(runs)-1].ID
	}
}

func (s *scene) rescoreRuns(t *task, gold *store.Gold, runs []store.Run) error {
	rows := make([][]store.Score, len(runs))
	for i := range runs {
		scores, err := s.newScores(t, gold, &runs[i])
		if err != nil {
			return err
		}
		if rows[i], err = scores.rows(gold.ID); err != nil {
			return err
		}
	}
	return s.change(s.ctx, Operator, func(s *scene, tx *store.Tx) error {
		if _, stillThere := s.goldByID(gold.ID); stillThere == nil {
			return nil
		}
		for i, run := range runs {
			if err := tx.SaveScores(run.ID, rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}
