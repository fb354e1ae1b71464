package leaderboard

import (
	"unique"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// figures are what a board may be arranged by, and what its CSV has of a score.
type figures struct {
	// columns follow scoring.Columns for the whole score, and subsets follow subsetsOf.
	columns []float64
	subsets []scoring.Measures
	// low and high bound the interval.
	low, high float64
	signature unique.Handle[string]
}

func (s *Service) figuresOf(
	index scores.Index, req *state.Request, t *contest.Task, portion contest.Portion, runIDs []int64,
) ([]*figures, error) {
	columns, subsets := scoring.Columns(t.Spec, ""), subsetsOf(t, index.Gold)
	return s.figures.Get(req, index, portion, runIDs, func(stored scores.Stored) *figures {
		score := &stored.Score
		f := &figures{
			columns: make([]float64, len(columns)), subsets: make([]scoring.Measures, len(subsets)),
			low: score.Interval.Low, high: score.Interval.High, signature: unique.Make(score.Signature),
		}
		for i, column := range columns {
			f.columns[i] = column.Of(score)
		}
		for i, subset := range subsets {
			f.subsets[i], _ = score.Subset(subset)
		}
		return f
	})
}
