package scores

import (
	"github.com/ddiboard/ddiboard/corpus"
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
		counts, _, err := k.recount(req, key, runID)
		if err != nil {
			return nil, err
		}
		return counts.Select(key.InPortion(portion)), nil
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

// A Counted is what is stored of a run beside its scores.
type Counted struct {
	Counts      store.Packed
	Table       store.RunTable
	Predictions string
}

// CountFile counts a stored run from its file.
func (k *Keeper) CountFile(req *state.Request, key *AnswerKey, runID int64) (Counted, error) {
	counts, answers, err := k.recount(req, key, runID)
	if err != nil {
		return Counted{}, err
	}
	packed, err := packCounts(counts)
	if err != nil {
		return Counted{}, err
	}
	table, err := key.packTable(counts, answers)
	return Counted{Counts: packed, Table: table, Predictions: key.predictionsOf(answers)}, err
}

func packCounts(counts *scoring.Counts) (store.Packed, error) {
	data, err := counts.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return store.Pack(data), nil
}

// recount reads a run's file again. It returns ErrScoreKept rather than counts that contradict the run's score.
func (k *Keeper) recount(req *state.Request, key *AnswerKey, runID int64) (*scoring.Counts, corpus.Answers, error) {
	row, err := scoreToAnalyse(req, key.goldID, runID)
	if err != nil {
		return nil, nil, err
	}
	run, err := req.DB.Run(runID)
	if err != nil {
		return nil, nil, err
	}
	if run == nil {
		return nil, nil, contest.ErrNoRun
	}
	read, err := k.rereadRun(req, key, run)
	if err != nil {
		return nil, nil, err
	}
	counts := key.scorer.Count(read.Answers).Counts
	// Rescoring may not have reached this run yet.
	if row.Scorer != scoring.Version {
		stored, err := Decode(row)
		if err != nil {
			return nil, nil, err
		}
		if !sameFigures(stored.Score, counts.Score()) {
			return nil, nil, contest.ErrScoreKept
		}
	}
	return counts, read.Answers, nil
}

// scoreToAnalyse loads a run's score on the whole split, unless that is one that its file does not give.
func scoreToAnalyse(req *state.Request, goldID, runID int64) (store.Score, error) {
	rows, err := req.DB.Scores(goldID, contest.Whole, []int64{runID})
	if err != nil {
		return store.Score{}, err
	}
	if len(rows) == 0 {
		return store.Score{}, contest.ErrNoRun
	}
	if rows[0].Outcome.Kept() {
		return store.Score{}, contest.ErrScoreKept
	}
	return rows[0], nil
}

// CountsCost is about how many bytes a run's counts take while they are read and tested against another's.
func CountsCost(t *contest.Task, gold *contest.Gold) int64 {
	if gold == nil {
		return 0
	}
	lists := 1
	if scoring.RankingMeasure(t.Spec).Averages() {
		lists += len(t.Spec.Types)
	}
	return int64(gold.Stats.Documents) * int64(500+150*lists)
}
