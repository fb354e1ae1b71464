package scores

import (
	"context"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Counts returns a run's stored counts on a portion. Only a run that the rescoring
// job has yet to reach is counted from its file. A run that keeps its score gets ErrScoreKept.
func (k *Keeper) Counts(
	req *state.Request, key *AnswerKey, runID int64, portion contest.Portion,
) (*scoring.Counts, error) {
	packed, err := req.DB.Counts(key.goldID, runID)
	if err != nil {
		return nil, err
	}
	if packed == nil {
		table, err := k.Table(req, key, runID, portion)
		if err != nil {
			return nil, err
		}
		return table.Counts, nil
	}
	data, err := packed.Unpack()
	if err != nil {
		return nil, err
	}
	counts, err := key.scorer.ReadCounts(data)
	if err != nil {
		return nil, err
	}
	return counts.Select(key.InPortion(portion)), nil
}

// CountFile counts a stored run from its file, for store.Tx.SaveCounts.
func (k *Keeper) CountFile(req *state.Request, key *AnswerKey, runID int64) (store.Packed, error) {
	table, err := k.readTable(req, key, runID)
	if err != nil {
		return nil, err
	}
	return packCounts(table.Counts)
}

func packCounts(counts *scoring.Counts) (store.Packed, error) {
	data, err := counts.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return store.Pack(data), nil
}

type tableKey struct{ runID, goldID int64 }

// Table reads a run's file again, for lists of errors and slices. It
// returns ErrScoreKept rather than a table that contradicts the run's score.
func (k *Keeper) Table(
	req *state.Request, key *AnswerKey, runID int64, portion contest.Portion,
) (*scoring.Table, error) {
	rows, err := req.DB.Scores(key.goldID, contest.Whole, []int64{runID})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, contest.ErrNoRun
	}
	row := rows[0]
	if row.Outcome.Kept() {
		return nil, contest.ErrScoreKept
	}
	load := func(context.Context, tableKey) (*scoring.Table, error) { return k.readTable(req, key, runID) }
	table, err := k.tables.Get(req.Ctx, tableKey{runID, key.goldID}, load)
	if err != nil {
		return nil, err
	}
	// Rescoring may not have reached this run yet.
	if row.Scorer != scoring.Version {
		stored, err := Decode(row)
		if err != nil {
			return nil, err
		}
		if !sameFigures(stored.Score, table.Score()) {
			return nil, contest.ErrScoreKept
		}
	}
	return table.Select(key.InPortion(portion)), nil
}

func (k *Keeper) readTable(req *state.Request, key *AnswerKey, runID int64) (*scoring.Table, error) {
	run, err := req.DB.Run(runID)
	if err != nil {
		return nil, err
	}
	if run == nil {
		return nil, contest.ErrNoRun
	}
	read, err := k.rereadRun(req, key, run)
	if err != nil {
		return nil, err
	}
	return key.scorer.Count(read.Answers), nil
}
