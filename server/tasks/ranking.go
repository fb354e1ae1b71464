package tasks

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// changesRanking reports whether a definition ranks a stored task by another measure.
func changesRanking(t *contest.Task, d *taskfile.Definition) bool {
	return t.ID != 0 && t.Spec.RankBy != d.RankBy
}

// checkRanking refuses a change of measure that a task which keeps its corpus cannot take.
// Teams have chosen their runs by the old one, so even a right rescoring would be unfair to them.
func checkRanking(req *state.Request, t *contest.Task, d *taskfile.Definition) error {
	if !changesRanking(t, d) {
		return nil
	}
	if t.IsBuiltin() {
		const problem = "The built-in task %s keeps its measure. To rank by another, give your task another slug."
		return contest.Errorf(contest.Conflict, problem, t.Slug)
	}
	if err := scoring.CheckRankBy(d.Settle(t.Spec)); err != nil {
		return contest.AsInvalid(err)
	}
	runs, err := req.DB.CountRunsInTask(t.ID)
	if err != nil {
		return err
	}
	if runs > 0 {
		const problem = "Task %s has runs, so rank_by cannot change: their teams were told that %s ranks."
		return contest.Errorf(contest.Conflict, problem, t.Slug, scoring.RankingMeasure(t.Spec).Name)
	}
	if t.Correction(corpus.Test) != nil {
		return contest.Errorf(contest.Conflict, "Apply or discard the waiting correction before rank_by changes.")
	}
	return nil
}

// forgetScores drops the baselines' runs, and all that was worked out from some golds on which no team has a run.
func forgetScores(tx *store.Tx, t *contest.Task, golds ...*contest.Gold) error {
	if err := tx.DeleteBaselineRuns(t.ID); err != nil {
		return err
	}
	for _, gold := range golds {
		if err := tx.RenumberGold(*gold); err != nil {
			return err
		}
	}
	return nil
}
