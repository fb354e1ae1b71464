package runs

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// rescoreBatch is how many runs are stored in one transaction.
const rescoreBatch = 50

// Rescore brings the scores of a gold's task up to date: after an upgrade of the scorer, and under
// a correction. If that has been applied, it then switches the boards over in one step.
// Last, it stores any counts that are missing. It is safe to repeat, and to run twice at once.
func (s *Service) Rescore(ctx context.Context, goldID int64) error {
	ctx = state.Patient(ctx)
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	t, _ := req.GoldByID(goldID)
	if t == nil {
		return nil
	}
	// A score under a correction may follow from the one in force, so that comes first.
	if err := s.UpdateScores(ctx, contest.Operator, t.Slug); err != nil {
		return err
	}
	for {
		if err := s.rescoreGold(ctx, goldID); err != nil {
			return err
		}
		done, err := s.finishCorrection(ctx, goldID)
		if err != nil {
			return err
		}
		if done {
			return s.storeMissingCounts(ctx, t.Slug)
		}
	}
}

// finishCorrection puts an applied correction in force, and reports whether nothing is left to do for this gold.
func (s *Service) finishCorrection(ctx context.Context, goldID int64) (done bool, err error) {
	err = s.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		t, gold := req.GoldByID(goldID)
		if gold == nil || gold.State != contest.GoldApplying {
			done = true
			return nil
		}
		due, err := hasUnscoredRuns(req, gold)
		if due || err != nil {
			return err
		}
		done = true
		if err := tx.SetGoldState(t.Gold(gold.Split).ID, contest.GoldPast); err != nil {
			return err
		}
		return tx.SetGoldState(gold.ID, contest.GoldCurrent)
	})
	return done, err
}

// UpdateScores brings up to date the scores that a task's boards show, and the documents that its
// phases rank on. It is for organizers' calls that change or fix a board, and writes nothing if all is well.
func (s *Service) UpdateScores(ctx context.Context, v contest.Viewer, slug string) error {
	for {
		req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
		if err != nil {
			return err
		}
		outdated, err := isOutdated(req, t)
		if !outdated || err != nil {
			return err
		}
		for _, gold := range t.ShownGolds() {
			if err := s.rescoreGold(ctx, gold.ID); err != nil {
				return err
			}
		}
		if err := s.switchPhases(ctx, slug); err != nil {
			return err
		}
	}
}

// isOutdated reports whether UpdateScores has work to do.
func isOutdated(req *state.Request, t *contest.Task) (bool, error) {
	due, err := hasUnscoredRuns(req, t.ShownGolds()...)
	if due || err != nil {
		return due, err
	}
	phases, err := phasesToSwitch(req, t)
	return len(phases) > 0, err
}

func hasUnscoredRuns(req *state.Request, golds ...*contest.Gold) (bool, error) {
	for _, gold := range golds {
		unscored, err := req.DB.CountUnscoredRuns(gold)
		if unscored > 0 || err != nil {
			return unscored > 0, err
		}
	}
	return false, nil
}

// switchPhases changes the documents that phases rank on, once all their runs have scores on those.
func (s *Service) switchPhases(ctx context.Context, slug string) error {
	return s.state.WriteTask(ctx, contest.Operator, slug, func(
		req *state.Request, tx *store.Tx, t *contest.Task,
	) (string, error) {
		phases, err := phasesToSwitch(req, t)
		if len(phases) == 0 || err != nil {
			return "", err
		}
		due, err := hasUnscoredRuns(req, t.ShownGolds()...)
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
func (s *Service) rescoreGold(ctx context.Context, goldID int64) error {
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	_, gold := req.GoldByID(goldID)
	if gold == nil {
		return nil
	}
	ids, err := req.DB.UnscoredRuns(gold)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, rescoreBatch) {
		if err := s.rescoreRuns(ctx, goldID, batch); err != nil {
			return err
		}
	}
	return nil
}

// rescoreRuns passes over a gold or a run that is deleted meanwhile.
func (s *Service) rescoreRuns(ctx context.Context, goldID int64, ids []int64) error {
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	t, gold := req.GoldByID(goldID)
	if gold == nil {
		return nil
	}
	runs, err := req.DB.Runs(ids)
	if err != nil {
		return err
	}
	rows := make([][]store.Score, len(runs))
	for i := range runs {
		rows[i], err = s.scores.Renewed(req, t, gold, &runs[i])
		if err != nil && !isDeleted(req, runs[i].ID) {
			return err
		}
	}
	return s.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		if _, stillThere := req.GoldByID(goldID); stillThere == nil {
			return nil
		}
		for i, run := range runs {
			teamIsGone := run.TeamID != 0 && req.TeamByID[run.TeamID] == nil
			if teamIsGone || len(rows[i]) == 0 {
				continue
			}
			if err := tx.SaveScores(run.ID, rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func isDeleted(req *state.Request, runID int64) bool {
	run, err := req.DB.Run(runID)
	return err == nil && run == nil
}
