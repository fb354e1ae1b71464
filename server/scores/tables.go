package scores

import (
	"errors"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

type tableKey struct{ runID, goldID int64 }

// Table counts a stored run again, from its file. It returns ErrScoreKept rather than counts that contradict the run's score.
func (k *Keeper) Table(req *state.Request, t *contest.Task, gold *contest.Gold, runID int64, portion contest.Portion) (*scoring.Table, error) {
	key, err := k.AnswerKey(req, t, gold)
	if err != nil {
		return nil, err
	}
	rows, err := req.DB.Scores(gold.ID, contest.Whole, []int64{runID})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, contest.ErrNoRun
	}
	if rows[0].Outcome.Kept() {
		return nil, contest.ErrScoreKept
	}
	table, err := k.tables.Get(tableKey{runID, gold.ID}, func() (*scoring.Table, error) { return k.count(req, key, runID) })
	if err != nil {
		return nil, err
	}
	// Rescoring may not have reached this run yet.
	if rows[0].Scorer != scoring.Version {
		stored, err := Decode(rows[0])
		if err != nil {
			return nil, err
		}
		if !sameFigures(stored.Score, table.Score()) {
			return nil, contest.ErrScoreKept
		}
	}
	return key.part(table, portion), nil
}

func (k *Keeper) count(req *state.Request, key *AnswerKey, runID int64) (*scoring.Table, error) {
	run, err := req.DB.Run(runID)
	if err != nil {
		return nil, err
	}
	if run == nil {
		return nil, contest.ErrNoRun
	}
	read, _, err := k.rereadRun(req, key, run)
	if err != nil {
		return nil, err
	}
	return key.scorer.Count(read.Answers), nil
}

// AvailableTables returns the tables of those runs that have one, in the same order.
func (k *Keeper) AvailableTables(req *state.Request, t *contest.Task, gold *contest.Gold, portion contest.Portion, runIDs []int64) ([]*scoring.Table, error) {
	var tables []*scoring.Table
	for _, id := range runIDs {
		table, err := k.Table(req, t, gold, id, portion)
		if errors.Is(err, contest.ErrScoreKept) {
			continue
		}
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}
