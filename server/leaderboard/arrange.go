package leaderboard

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/validate"
)

// arrange ranks a board again on a subset, and sorts it by a column.
func (s *Service) arrange(
	req *state.Request, ranked *rankedBoard, index scores.Index, t *contest.Task, portion contest.Portion, order Order,
) error {
	columns := scoring.Columns(t.Spec, order.Subset)
	column := slices.IndexFunc(columns, func(c scoring.Column) bool { return c.Key == order.Sort })
	subset := slices.Index(subsetsOf(t, index.Gold), order.Subset)
	if subset >= 0 || column >= 0 && columns[column].OfRanking == nil {
		all, err := s.figuresOf(index, req, t, portion, runIDs(ranked.rows))
		if err != nil {
			return err
		}
		for i := range ranked.rows {
			ranked.rows[i].figures = all[i]
		}
	}
	if subset >= 0 {
		ranked.rows, ranked.leading = rankOnSubset(ranked.rows, subset), nil
	}
	ranked.byRank, ranked.subset = ranked.rows, subset
	if order.Sort == "" && !order.Reverse {
		return nil
	}
	ranked.rows = slices.Clone(ranked.byRank)
	switch {
	case column < 0:
		sortByDetail(req, ranked.rows, order.Sort)
	case columns[column].OfRanking == nil:
		sortDown(ranked.rows, func(r row) float64 { return r.figures.columns[column] })
	case subset >= 0:
		sortDown(ranked.rows, func(r row) float64 { return columns[column].OfRanking(r.figures.subsets[subset]) })
	default:
		sortDown(ranked.rows, func(r row) float64 { return columns[column].OfRanking(*r.run.On(portion)) })
	}
	if order.Reverse {
		slices.Reverse(ranked.rows)
	}
	return nil
}

// rankOnSubset keeps the runs that count as they are: a subset only looks closer at them.
func rankOnSubset(rows []row, subset int) []row {
	entries := make([]board.Entry, len(rows))
	for i, r := range rows {
		entries[i] = board.Entry{Run: r.run.ID, Ranking: r.figures.subsets[subset], Unranked: r.rank == 0}
	}
	ranked := make([]row, len(rows))
	for i, place := range board.Runs(entries) {
		ranked[i] = rows[place.Index]
		ranked[i].rank = place.Rank
	}
	return ranked
}

// sortByDetail puts names from A, and the most or the latest first.
func sortByDetail(req *state.Request, rows []row, key string) {
	switch key {
	case "team":
		sortByName(rows, func(r row) string { return req.OwnerName(&r.run.Run) })
	case "run":
		sortByName(rows, func(r row) string { return r.run.Name })
	case "runs":
		sortUp(rows, func(r row) int { return -r.runs })
	case "sent":
		sortUp(rows, func(r row) int64 { return -r.run.SentAt.UnixMicro() })
	}
}

func sortByName(rows []row, nameOf func(row) string) {
	keys := map[string]string{}
	sortUp(rows, func(r row) string {
		name := nameOf(r)
		if _, known := keys[name]; !known {
			keys[name] = validate.OrderKey(name)
		}
		return keys[name]
	})
}

func sortDown(rows []row, value func(row) float64) {
	sortUp(rows, func(r row) float64 { return -value(r) })
}

// sortUp keeps equal rows in their order, and works out each value once.
func sortUp[T cmp.Ordered](rows []row, value func(row) T) {
	values, order := make([]T, len(rows)), make([]int, len(rows))
	for i, r := range rows {
		values[i], order[i] = value(r), i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(values[i], values[j]), i-j) })
	before := slices.Clone(rows)
	for to, from := range order {
		rows[to] = before[from]
	}
}
