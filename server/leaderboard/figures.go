package leaderboard

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// figures are what a board may be arranged by.
type figures struct {
	// columns follow columnsOf for the whole score, and cuts follow cutsOf.
	columns []float64
	cuts    []cutCounts
}

type cutCounts struct{ tp, fp, fn int32 }

func (c cutCounts) measures() scoring.Measures {
	return scoring.NewMeasures(int(c.tp), int(c.fp), int(c.fn))
}

func (s *Service) figuresOf(index scores.Index, req *state.Request, t *contest.Task, portion contest.Portion, runIDs []int64) ([]*figures, error) {
	columns, cuts := scoring.Columns(t.Kind, ""), cutsOf(t, index.Gold)
	return s.figures.Get(req, index, portion, runIDs, func(stored scores.Stored) *figures {
		score := &stored.Score
		f := &figures{make([]float64, len(columns)), make([]cutCounts, len(cuts))}
		for i, column := range columns {
			f.columns[i] = column.Of(score)
		}
		for i, cut := range cuts {
			m, _ := score.Subset(cut)
			f.cuts[i] = cutCounts{int32(m.TP), int32(m.FP), int32(m.FN)}
		}
		return f
	})
}
