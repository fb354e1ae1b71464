package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/server/store"
)

// A standing is a whole board, ranked and sorted, as all viewers with one sight see it.
type standing struct {
	// rows have their scores only if ranking or sorting needed them.
	rows     []row
	progress []chart.Run
	// leading are the first ranked runs, whose differences are tested.
	leading []int64
	// firstOf is the index of each team's first row.
	firstOf map[int64]int
}

// A row is kept small, since a board of all runs may have tens of thousands.
type row struct {
	run        *indexedRun
	rank, runs int
	score      *scoring.Score
}

// A standingKey is all that a standing depends on.
type standingKey struct {
	runs, catalog, phaseID int64
	portion                store.Portion
	frozen                 time.Time
	baselines              bool
	order                  Order
}

// An Order says which runs a board lists, and how.
type Order struct {
	// AllRuns lists every run, not only each team's counted one.
	AllRuns bool
	Cut     scoring.Cut
	// Sort is the key of a column. Empty is by rank.
	Sort string
	// Reverse turns the column's natural order round.
	Reverse bool
}

func (s *scene) standing(index indexState, p *phase, seen sight, order Order) (*standing, standingKey, error) {
	key := standingKey{index.version, s.revision, p.ID, seen.portion, seen.frozen, seen.baselines, order}
	st, err := index.standings.Get(key, func() (*standing, error) {
		if seen.portion == "" {
			return s.participants(index, p), nil
		}
		st := s.rank(index, p, seen, order.AllRuns)
		err := s.arrange(st, index, p, seen.portion, order)
		st.firstOf = map[int64]int{}
		for i, r := range slices.Backward(st.rows) {
			if r.run.Baseline == "" {
				st.firstOf[r.run.TeamID] = i
			}
		}
		return st, err
	})
	return st, key, err
}

// participants is the standing of a blind phase: teams in alphabetical order, and no runs.
func (s *scene) participants(index indexState, p *phase) *standing {
	sent := map[int64]int{}
	for _, run := range index.runs {
		if run.PhaseID == p.ID {
			sent[run.TeamID]++
		}
	}
	st := &standing{}
	for _, team := range s.teams {
		if sent[team.ID] > 0 {
			st.rows = append(st.rows, row{run: &indexedRun{Run: store.Run{TeamID: team.ID}}, runs: sent[team.ID]})
		}
	}
	return st
}

func (s *scene) rank(index indexState, p *phase, seen sight, allRuns bool) *standing {
	runs, entries := make([]*indexedRun, 0, len(index.runs)), make([]board.Entry, 0, len(index.runs))
	for _, run := range index.runs {
		if (run.PhaseID == p.ID || run.Baseline != "") && seen.score(&run.Run) {
			runs, entries = append(runs, run), append(entries, s.entry(p, run, seen.portion))
		}
	}
	var places []board.Place
	if allRuns {
		places = board.Runs(entries)
	} else {
		places = board.Teams(entries, p.Counts)
	}
	st := &standing{rows: make([]row, len(places))}
	for i, place := range places {
		st.rows[i] = row{run: runs[place.Index], rank: place.Rank, runs: place.Runs}
		if place.Rank > 0 && len(st.leading) < markedRuns {
			st.leading = append(st.leading, runs[place.Index].ID)
		}
	}
	st.progress = s.records(runs, seen.portion)
	return st
}

// records lists the teams' runs that beat all before them, and the last run, where the plot ends.
func (s *scene) records(runs []*indexedRun, portion store.Portion) []chart.Run {
	var kept []*indexedRun
	var best, last *indexedRun
	for _, run := range runs {
		if run.Baseline != "" || run.State != store.RunScored {
			continue
		}
		if last = run; best == nil || run.on(portion).Compare(*best.on(portion)) > 0 {
			best, kept = run, append(kept, run)
		}
	}
	if last != best {
		kept = append(kept, last)
	}
	points := make([]chart.Run, len(kept))
	for i, run := range kept {
		points[i] = chart.Run{Name: s.teamName(run.TeamID), Time: run.CreatedAt.UTC(), F1: run.on(portion).F1}
	}
	return points
}

// arrange ranks a standing again on a cut, and sorts it by a column.
func (s *scene) arrange(st *standing, index indexState, p *phase, portion store.Portion, order Order) error {
	if order.Cut == "" && order.Sort == "" && !order.Reverse {
		return nil
	}
	if err := s.fill(index, portion, st.rows); err != nil {
		return err
	}
	if order.Cut != "" {
		// The runs that count stay the same: a cut only looks closer at them.
		entries := make([]board.Entry, len(st.rows))
		for i, r := range st.rows {
			m, _ := r.score.Cut(order.Cut)
			entries[i] = board.Entry{Run: r.run.ID, Ranking: m, Unranked: r.rank == 0}
		}
		ranked := make([]row, len(st.rows))
		for i, place := range board.Runs(entries) {
			ranked[i] = st.rows[place.Index]
			ranked[i].rank = place.Rank
		}
		st.rows, st.leading = ranked, nil
	}
	if compare := s.comparison(p, order); compare != nil {
		slices.SortStableFunc(st.rows, compare)
	}
	if order.Reverse {
		slices.Reverse(st.rows)
	}
	return nil
}

// comparison gives a column's natural order: names from A, and the highest or latest first.
func (s *scene) comparison(p *phase, order Order) func(a, b row) int {
	switch order.Sort {
	case "team":
		return func(a, b row) int { return cmp.Compare(s.sortName(a.run), s.sortName(b.run)) }
	case "run":
		return func(a, b row) int { return cmp.Compare(a.run.Name, b.run.Name) }
	case "runs":
		return func(a, b row) int { return cmp.Compare(b.runs, a.runs) }
	case "sent":
		return func(a, b row) int { return b.run.SentAt.Compare(a.run.SentAt) }
	}
	for _, column := range columnsOf(p.task.Kind, order.Cut) {
		if column.Key == order.Sort {
			return func(a, b row) int { return cmp.Compare(column.Of(b.score), column.Of(a.score)) }
		}
	}
	return nil
}

func (s *scene) sortName(run *indexedRun) string {
	if team := s.teamByID[run.TeamID]; team != nil {
		return team.FoldedName
	}
	return run.Baseline
}

// fill gives rows their scores.
func (s *scene) fill(index indexState, portion store.Portion, rows []row) error {
	ids := make([]int64, len(rows))
	for i, r := range rows {
		ids[i] = r.run.ID
	}
	scores, err := index.scoresOf(s.db, portion, ids)
	for i, score := range scores {
		rows[i].score = score
	}
	return err
}
