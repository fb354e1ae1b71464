package contest

import (
	"errors"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// ErrScoreKept refuses what would have to be counted from a file that does not give its run's score.
var ErrScoreKept = Errorf(Conflict, "A run that keeps its score from an earlier version of the scorer has "+
	"no breakdown, errors or comparison: read today, its file would not give that score.")

type tableKey struct{ runID, goldID int64 }

// table counts a stored run again, from its file. It returns ErrScoreKept rather than counts that contradict the run's score.
func (s *scene) table(t *task, gold *store.Gold, runID int64, portion store.Portion) (*scoring.Table, error) {
	key, err := s.answerKey(t, gold)
	if err != nil {
		return nil, err
	}
	rows, err := s.db.Scores(gold.ID, store.Whole, []int64{runID})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errNoRun
	}
	if rows[0].Outcome.Kept() {
		return nil, ErrScoreKept
	}
	table, err := s.tables.Get(tableKey{runID, gold.ID}, func() (*scoring.Table, error) { return s.count(key, runID) })
	if err != nil {
		return nil, err
	}
	// Rescoring may not have reached this run yet.
	if rows[0].Scorer != scoring.Version {
		stored, err := decodeStored(rows[0])
		if err != nil {
			return nil, err
		}
		if !sameFigures(stored.Score, table.Score()) {
			return nil, ErrScoreKept
		}
	}
	return key.part(table, portion), nil
}

func (s *scene) count(key *answerKey, runID int64) (*scoring.Table, error) {
	run, err := s.db.Run(runID)
	if err != nil {
		return nil, err
	}
	if run == nil {
		return nil, errNoRun
	}
	read, _, err := s.rereadRun(key, run)
	if err != nil {
		return nil, err
	}
	return key.scorer.Count(read.Answers), nil
}

// availableTables returns the tables of those runs that have one, in the same order.
func (s *scene) availableTables(t *task, gold *store.Gold, portion store.Portion, runIDs []int64) ([]*scoring.Table, error) {
	var tables []*scoring.Table
	for _, id := range runIDs {
		table, err := s.table(t, gold, id, portion)
		if errors.Is(err, ErrScoreKept) {
			continue
		}
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}
