package contest

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// ResumeRescoring queues a job for each task that has scores from an older scorer, or a correction that is not
// yet in force. A process calls it as it starts: River takes over an hour to notice that a job's process was killed.
func (c *Contest) ResumeRescoring(ctx context.Context) error {
	s, err := c.look(ctx, Operator)
	if err != nil {
		return err
	}
	for _, t := range s.tasks {
		gold, err := s.goldToRescore(t)
		if err != nil {
			return err
		}
		if gold == nil {
			continue
		}
		err = c.store.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Enqueue(store.RescoreJob{GoldID: gold.ID})
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// goldToRescore returns the gold that a task's job should name, or nil if it needs none.
func (s *scene) goldToRescore(t *task) (*store.Gold, error) {
	if gold := t.correction(corpus.Test); gold != nil {
		return gold, nil
	}
	outdated, err := s.outdated(t)
	if !outdated || err != nil {
		return nil, err
	}
	return t.gold(corpus.Test), nil
}
