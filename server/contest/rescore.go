package contest

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// rescoreBatch is how many runs are stored in one transaction.
const rescoreBatch = 50

func (s *scene) rescore(t *task, p *phase, gold *store.Gold, file []byte) ([]store.Score, error) {
	key, err := s.answerKey(t, gold)
	if err != nil {
		return nil, err
	}
	run, err := s.reread(key, file)
	if err != nil {
		return nil, err
	}
	return key.score(run, p)
}

// correctionByID returns a gold that is not yet in force, with its task, or nils.
func (c *catalog) correctionByID(id int64) (*task, *store.Gold) {
	for _, t := range c.tasks {
		if gold := t.correction(corpus.Test); gold != nil && gold.ID == id {
			return t, gold
		}
	}
	return nil, nil
}

// Rescore scores under a corrected gold every run that lacks that score. If the
// correction has been applied, it then switches the boards over in one step.
// It is safe to repeat, and to run twice at once.
func (c *Contest) Rescore(ctx context.Context, goldID int64) error {
	for done := false; !done; {
		scores, err := c.rescoreSome(ctx, goldID)
		if err != nil {
			return err
		}
		err = c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
			t, gold := s.correctionByID(goldID)
			if done = gold == nil; done {
				return nil
			}
			for runID, rows := range scores {
				if err := tx.AddScores(runID, rows); err != nil {
					return err
				}
			}
			left, err := tx.UnscoredRuns(gold, 1)
			if done = len(left) == 0; err != nil || !done || gold.State != store.GoldApplying {
				return err
			}
			if err := tx.SetGoldState(t.gold(gold.Split).ID, store.GoldPast); err != nil {
				return err
			}
			return tx.SetGoldState(gold.ID, store.GoldCurrent)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Contest) rescoreSome(ctx context.Context, goldID int64) (map[int64][]store.Score, error) {
	s, err := c.look(ctx, Operator)
	if err != nil {
		return nil, err
	}
	t, gold := s.correctionByID(goldID)
	if gold == nil {
		return nil, nil
	}
	runs, err := s.db.UnscoredRuns(gold, rescoreBatch)
	if err != nil {
		return nil, err
	}
	scores := map[int64][]store.Score{}
	for _, run := range runs {
		file, err := s.db.RunFile(run.ID)
		if err != nil {
			return nil, err
		}
		if scores[run.ID], err = s.rescore(t, t.phaseByID(run.PhaseID), gold, file); err != nil {
			return nil, err
		}
	}
	return scores, nil
}
