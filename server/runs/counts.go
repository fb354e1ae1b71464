package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// storeMissingCounts counts the runs of a task whose scores were stored without counts, or without the digest
// of their predictions. It changes no score. A file that cannot be loaded is an error, but holds up no other run.
func (s *Service) storeMissingCounts(ctx context.Context, slug string) error {
	req, t, err := s.state.ReadTask(state.Patient(ctx), contest.Operator, slug)
	if err != nil {
		return err
	}
	var failures []error
	for _, gold := range t.Golds {
		ids, err := req.DB.UncountedRuns(gold.ID)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(ids, rescoreBatch) {
			counts, err := s.countFiles(req, t, gold, batch)
			failures = append(failures, err)
			if err := s.saveCounts(ctx, gold, counts); err != nil {
				return err
			}
		}
	}
	return errors.Join(failures...)
}

// countFiles returns the counts that it could make, by run, and the errors of the other runs.
func (s *Service) countFiles(
	req *state.Request, t *contest.Task, gold *contest.Gold, runIDs []int64,
) (map[int64]scores.Counted, error) {
	key, release, err := s.scores.HoldKey(req, t, gold, scores.RunCost(t, gold))
	if err != nil {
		return nil, err
	}
	defer release()
	counts := map[int64]scores.Counted{}
	var failures []error
	for _, id := range runIDs {
		counted, err := s.scores.CountFile(req, key, id)
		if err != nil {
			failures = append(failures, fmt.Errorf("count run %d: %w", id, err))
			continue
		}
		counts[id] = counted
	}
	return counts, errors.Join(failures...)
}

func (s *Service) saveCounts(ctx context.Context, gold *contest.Gold, counts map[int64]scores.Counted) error {
	return s.state.Store.Write(ctx, func(tx *store.Tx) error {
		for runID, counted := range counts {
			run, err := tx.Run(runID)
			if err != nil {
				return err
			}
			if run == nil {
				continue // deleted meanwhile
			}
			if err := tx.SaveCounts(gold.ID, runID, counted.Counts, counted.Predictions); err != nil {
				return err
			}
			if err := tx.SaveRunTable(gold.ID, runID, counted.Table); err != nil {
				return err
			}
		}
		return nil
	})
}

func hasUncountedRuns(req *state.Request, t *contest.Task) (bool, error) {
	for _, gold := range t.Golds {
		ids, err := req.DB.UncountedRuns(gold.ID)
		if err != nil {
			return false, err
		}
		if len(ids) > 0 {
			return true, nil
		}
	}
	return false, nil
}
