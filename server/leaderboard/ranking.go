package leaderboard

import (
	"sync/atomic"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A rankedBoard is a whole board, ranked and sorted, for all viewers who have the same contest.Visibility.
type rankedBoard struct {
	key rankingKey
	// rows are in the order asked for, and byRank are the same, best first. A blind phase has only rows.
	rows, byRank []row
	// subset is the place among subsetsOf of the subset that ranks, or -1.
	subset   int
	progress []chart.Run
	// leading are the first ranked runs, whose differences are tested.
	leading []int64
	tieKey  string
	// bestOf is the index in rows of each team's best run.
	bestOf map[int64]int
	// lastPage is the page that was asked for last, which most visitors ask for too.
	lastPage atomic.Pointer[pageOfEntries]
}

// A row is kept small, since a board of all runs may have tens of thousands.
type row struct {
	run        *contest.ScoredRun
	rank, runs int
	// figures are there only if a subset or a sorting needed them.
	figures *figures
}

// An Order says which runs a board lists, and how.
type Order struct {
	// AllRuns lists every run, not only each team's counted one.
	AllRuns bool
	Subset  scoring.Subset
	// Sort is the key of a column. Empty is by rank.
	Sort string
	// Reverse turns the column's natural order round.
	Reverse bool
}

func (ranked *rankedBoard) findTeams() {
	best := map[int64]*contest.ScoredRun{}
	for _, r := range ranked.byRank {
		if r.run.Baseline == "" && best[r.run.TeamID] == nil {
			best[r.run.TeamID] = r.run
		}
	}
	ranked.bestOf = make(map[int64]int, len(best))
	for i, r := range ranked.rows {
		if best[r.run.TeamID] == r.run {
			ranked.bestOf[r.run.TeamID] = i
		}
	}
}

// participantsOf is the board of a blind phase: teams in alphabetical order, and no runs.
func participantsOf(index scores.Index, p *contest.Phase) *rankedBoard {
	sent := map[int64]int{}
	for _, run := range index.InPhase(p, 0) {
		sent[run.TeamID]++
	}
	ranked := &rankedBoard{}
	for _, team := range p.Task.Campaign.Teams {
		if sent[team.ID] > 0 {
			teamAlone := &contest.ScoredRun{Run: contest.Run{TeamID: team.ID}}
			ranked.rows = append(ranked.rows, row{run: teamAlone, runs: sent[team.ID]})
		}
	}
	return ranked
}

func rank(
	req *state.Request, index scores.Index, p *contest.Phase, seen contest.Visibility, allRuns bool,
) *rankedBoard {
	runs, entries := make([]*contest.ScoredRun, 0, len(index.Runs)), make([]board.Entry, 0, len(index.Runs))
	for _, run := range index.Runs {
		if run.InPhase(p.ID) && seen.ShowsScore(&run.Run) {
			runs, entries = append(runs, run), append(entries, req.BoardEntry(p, run, seen.Portion))
		}
	}
	var places []board.Place
	if allRuns {
		places = board.Runs(entries)
	} else {
		places = board.Teams(entries, p.Counts)
	}
	ranked := &rankedBoard{rows: make([]row, len(places))}
	for i, place := range places {
		ranked.rows[i] = row{run: runs[place.Index], rank: place.Rank, runs: place.Runs}
		if place.Rank > 0 && len(ranked.leading) < testedRuns {
			ranked.leading = append(ranked.leading, runs[place.Index].ID)
		}
	}
	ranked.progress = recordRuns(req, runs, seen.Portion)
	return ranked
}

// recordRuns lists the teams' runs that beat all before them, and the last run, where the plot ends.
func recordRuns(req *state.Request, runs []*contest.ScoredRun, portion contest.Portion) []chart.Run {
	var kept []*contest.ScoredRun
	var best, last *contest.ScoredRun
	for _, run := range runs {
		if run.Baseline != "" || run.State != contest.RunScored {
			continue
		}
		last = run
		if best == nil || run.On(portion).Compare(*best.On(portion)) > 0 {
			best, kept = run, append(kept, run)
		}
	}
	if last != best {
		kept = append(kept, last)
	}
	points := make([]chart.Run, len(kept))
	for i, run := range kept {
		points[i] = chart.Run{Name: req.TeamName(run.TeamID), Time: run.CreatedAt.UTC(), F1: run.On(portion).F1}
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
