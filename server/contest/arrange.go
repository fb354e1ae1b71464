package contest

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// arrange ranks a standing again on a cut, and sorts it by a column.
func (s *scene) arrange(st *standing, index indexState, t *task, portion store.Portion, order Order) error {
	columns := columnsOf(t.Kind, order.Cut)
	column := slices.IndexFunc(columns, func(c Column) bool { return c.Key == order.Sort })
	cut := slices.Index(cutsOf(t, index.gold), order.Cut)
	if cut >= 0 || column >= 0 && columns[column].ofRanking == nil {
		all, err := index.figuresOf(s.db, t, portion, runIDs(st.rows))
		if err != nil {
			return err
		}
		for i := range st.rows {
			st.rows[i].figures = all[i]
		}
	}
	if cut >= 0 {
		st.rows, st.leading = rankOnCut(st.rows, cut), nil
	}
	st.byRank, st.cut = st.rows, cut
	if order.Sort == "" && !order.Reverse {
		return nil
	}
	st.rows = slices.Clone(st.byRank)
	switch {
	case column < 0:
		s.sortByDetail(st.rows, order.Sort)
	case columns[column].ofRanking == nil:
		sortDown(st.rows, func(r row) float64 { return r.figures.columns[column] })
	case cut >= 0:
		sortDown(st.rows, func(r row) float64 { return columns[column].ofRanking(r.figures.cuts[cut].measures()) })
	default:
		sortDown(st.rows, func(r row) float64 { return columns[column].ofRanking(*r.run.on(portion)) })
	}
	if order.Reverse {
		slices.Reverse(st.rows)
	}
	return nil
}

// rankOnCut keeps the runs that count as they are: a cut only looks closer at them.
func rankOnCut(rows []row, cut int) []row {
	entries := make([]board.Entry, len(rows))
	for i, r := range rows {
		entries[i] = board.Entry{Run: r.run.ID, Ranking: r.figures.cuts[cut].measures(), Unranked: r.rank == 0}
	}
	ranked := make([]row, len(rows))
	for i, place := range board.Runs(entries) {
		ranked[i] = rows[place.Index]
		ranked[i].rank = place.Rank
	}
	return ranked
}

// sortByDetail puts names from A, and the most or the latest first.
func (s *scene) sortByDetail(rows []row, key string) {
	switch key {
	case "team":
		sortByName(rows, func(r row) string { return s.owner(&r.run.Run) })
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
			keys[name] = typed.OrderKey(name)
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
