package runs

import (
	"cmp"
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// ResumeRescoring queues a job for each task that has scores from an older scorer, scores without
// counts, or a correction that is not yet in force. A process calls it as it starts: River takes over
// an hour to notice that a job's process was killed.
func (s *Service) ResumeRescoring(ctx context.Context) error {
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	for _, t := range req.Tasks {
		gold, err := goldToRescore(req, t)
		if err != nil {
			return err
		}
		if gold == nil {
			continue
		}
		err = s.state.Store.Write(ctx, func(tx *store.Tx) error {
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
func goldToRescore(req *state.Request, t *contest.Task) (*contest.Gold, error) {
	if gold := t.Correction(corpus.Test); gold != nil {
		return gold, nil
	}
	outdated, err := isOutdated(req, t)
	if err != nil {
		return nil, err
	}
	uncounted, err := hasUncountedRuns(req, t)
	if err != nil {
		return nil, err
	}
	if outdated || uncounted {
		// Any of its golds names the task, and the test split may come later.
		return cmp.Or(t.Gold(corpus.Test), t.Gold(corpus.Train)), nil
	}
	return nil, nil
}
