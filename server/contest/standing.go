package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/server/store"
)

// A standing is a whole board, ranked and sorted, as all viewers with one sight see it.
type standing struct {
	// rows are in the order asked for, and byRank are the same, best first. A blind phase has only rows.
	rows, byRank []row
	// cut is the place among cutsOf of the cut that ranks, or -1.
	cut      int
	progress []chart.Run
	// leading are the first ranked runs, whose differences are tested.
	leading []int64
	// bestOf is the index in rows of each team's best run.
	bestOf map[int64]int
}

// A row is kept small, since a board of all runs may have tens of thousands.
type row struct {
	run        *indexedRun
	rank, runs int
	// figures are there only if a cut or a sorting needed them.
	figures *figures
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
		if err := s.arrange(st, index, p.task, seen.portion, order); err != nil {
			return nil, err
		}
		st.findTeams()
		return st, nil
	})
	return st, key, err
}

func (st *standing) findTeams() {
	best := map[int64]*indexedRun{}
	for _, r := range st.byRank {
		if r.run.Baseline == "" && best[r.run.TeamID] == nil {
			best[r.run.TeamID] = r.run
		}
	}
	st.bestOf = make(map[int64]int, len(best))
	for i, r := range st.rows {
		if best[r.run.TeamID] == r.run {
			st.bestOf[r.run.TeamID] = i
		}
	}
}

// participants is the standing of a blind phase: teams in alphabetical order, and no runs.
func (s *scene) participants(index indexState, p *phase) *standing {
	sent := map[int64]int{}
	for _, run := range index.inPhase(p, 0) {
		sent[run.TeamID]++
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
		if run.InPhase(p.ID) && seen.score(&run.Run) {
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

func runIDs(rows []row) []int64 {
	ids := make([]int64, len(rows))
	for i, r := range rows {
		ids[i] = r.run.ID
	}
	return ids
}
