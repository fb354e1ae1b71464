package contest

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/memo"
	"github.com/ddiboard/ddiboard/server/store"
)

// A runIndex holds what ranking needs of every run under one gold. It catches
// up by loading only the runs that changed, so a board costs no scan of the database.
type runIndex struct {
	standings *memo.Memo[standingKey, *standing]

	mu     sync.Mutex
	serial int64 // of the database, when last caught up
	state  indexState

	scoresMu sync.Mutex
	scores   map[scoreKey]*scoring.Score
}

// An indexState is the index at one moment. It is shared, and never changed.
type indexState struct {
	*runIndex
	gold *store.Gold
	// version is the serial of the last change to any of the runs.
	version int64
	// runs are in the order of their ids.
	runs []*indexedRun
}

type indexedRun struct {
	store.Run
	whole, share, rest scoring.Measures
}

func (r *indexedRun) on(portion store.Portion) *scoring.Measures {
	switch portion {
	case store.Share:
		return &r.share
	case store.Rest:
		return &r.rest
	}
	return &r.whole
}

func (s *scene) index(gold *store.Gold) (indexState, error) {
	index, _ := s.indexes.Get(gold.ID, func() (*runIndex, error) {
		return &runIndex{standings: memo.New[standingKey, *standing](8), scores: map[scoreKey]*scoring.Score{}}, nil
	})
	index.mu.Lock()
	defer index.mu.Unlock()
	if index.serial < s.serial {
		changed, err := s.db.ChangedRuns(gold, index.serial)
		if err != nil {
			return indexState{}, err
		}
		index.serial = s.serial
		if len(changed) > 0 {
			index.state = index.state.with(changed)
		}
	}
	state := index.state
	state.runIndex, state.gold = index, gold
	return state, nil
}

func (old indexState) with(changed []store.RankedRun) indexState {
	next := indexState{version: old.version, runs: slices.Clone(old.runs)}
	slices.SortFunc(changed, func(a, b store.RankedRun) int { return cmp.Compare(a.ID, b.ID) })
	var run *indexedRun
	for _, row := range changed {
		if run == nil || run.ID != row.ID {
			run = &indexedRun{Run: row.Run}
			at, found := slices.BinarySearchFunc(next.runs, row.ID, func(r *indexedRun, id int64) int { return cmp.Compare(r.ID, id) })
			if found {
				next.runs[at] = run
			} else {
				next.runs = slices.Insert(next.runs, at, run)
			}
		}
		*run.on(row.Portion) = scoring.NewMeasures(row.TP, row.FP, row.FN)
		next.version = max(next.version, row.Serial)
	}
	return next
}

type scoreKey struct {
	runID   int64
	portion store.Portion
}

// maxCachedScores bounds an index's memory to about 40 MB.
const maxCachedScores = 25_000

// scoresOf returns the full scores of these runs, without their notices, which are their teams' own.
func (index indexState) scoresOf(db store.Reader, portion store.Portion, runIDs []int64) ([]*scoring.Score, error) {
	index.scoresMu.Lock()
	defer index.scoresMu.Unlock()
	if len(index.scores) > maxCachedScores {
		clear(index.scores)
	}
	var missing []int64
	for _, id := range runIDs {
		if index.scores[scoreKey{id, portion}] == nil {
			missing = append(missing, id)
		}
	}
	// In batches, so that the JSON of them all is never in memory at once.
	for batch := range slices.Chunk(missing, 1000) {
		rows, err := db.Scores(index.gold.ID, portion, batch)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			score, err := decodeScore(row)
			if err != nil {
				return nil, err
			}
			score.Notices = nil
			index.scores[scoreKey{row.RunID, portion}] = score
		}
	}
	scores := make([]*scoring.Score, len(runIDs))
	for i, id := range runIDs {
		if scores[i] = index.scores[scoreKey{id, portion}]; scores[i] == nil {
			return nil, Errorf(Conflict, "The gold changed a moment ago. Try again.")
		}
	}
	return scores, nil
}

// entry is a run as ranking takes it.
func (s *scene) entry(p *phase, run *indexedRun, portion store.Portion) board.Entry {
	return board.Entry{
		Run: run.ID, Team: run.TeamID, Submitted: run.Sent, Chosen: run.Chosen,
		Choosing: *run.on(p.choosingPortion()), Ranking: *run.on(portion),
		Excluded: run.State != store.RunScored,
		Unranked: p.Unranked || run.Baseline != "" || s.hasOrganizer(p, run.TeamID),
	}
}

// hasOrganizer reports whether a team is unranked in a blind phase because one
// of its members can see the gold. Publishing settles that for good.
func (s *scene) hasOrganizer(p *phase, teamID int64) bool {
	if p.PublishedAt != nil {
		return slices.Contains(p.OrganizerTeams, teamID)
	}
	return p.Blind() && slices.Contains(s.organizerTeams, teamID)
}

// countedRuns returns, by team, the run that counts in a phase. It returns none
// if that would tell the viewer which run is best. With a team's id, it looks at that team only.
func (s *scene) countedRuns(index indexState, p *phase, teamID int64) map[int64]int64 {
	if seen := s.sight(p); p.Counts == board.Best && (seen.portion == "" || !seen.frozen.IsZero()) {
		return nil
	}
	var entries []board.Entry
	for _, run := range index.runs {
		if run.PhaseID == p.ID && (teamID == 0 || run.TeamID == teamID) {
			entries = append(entries, s.entry(p, run, p.choosingPortion()))
		}
	}
	counted := map[int64]int64{}
	for _, place := range board.Teams(entries, p.Counts) {
		counted[entries[place.Index].Team] = entries[place.Index].Run
	}
	return counted
}
