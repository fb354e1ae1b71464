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
	scores    scoreCache

	mu     sync.Mutex
	serial int64 // of the database, when last caught up
	state  indexState
	// teamRuns has the ids of each team's runs, so that an upload costs no pass over all the others.
	teamRuns map[int64][]int64
}

// An indexState is the index at one moment. It is shared, and never changed.
type indexState struct {
	*runIndex
	gold *store.Gold
	// version is the serial of the last change to any of the runs.
	version int64
	// runs are in the order of their ids.
	runs []*indexedRun
	// shareHidden says that the viewer must not learn which documents are in the public share.
	shareHidden bool
}

type indexedRun struct {
	store.Run
	whole, share, rest scoring.Measures
	// kept says that the scores are an older scorer's, which the run's file does not give today.
	kept bool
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
		return &runIndex{standings: memo.New[standingKey, *standing](8), teamRuns: map[int64][]int64{}}, nil
	})
	index.mu.Lock()
	defer index.mu.Unlock()
	if index.serial < s.serial {
		changed, err := s.db.ChangedRuns(gold, index.serial)
		if err != nil {
			return indexState{}, err
		}
		index.serial = s.serial
		index.apply(changed)
	}
	state := index.state
	state.runIndex, state.gold = index, gold
	state.shareHidden = s.hidesShare(s.taskByID(gold.TaskID))
	return state, nil
}

// apply takes in changed runs, and leaves earlier states as they were. Those
// cannot see what is appended, so only a change among their runs needs a copy.
func (index *runIndex) apply(changed []store.RankedRun) {
	state, shared := &index.state, len(index.state.runs)
	slices.SortFunc(changed, func(a, b store.RankedRun) int { return cmp.Compare(a.ID, b.ID) })
	var run *indexedRun
	for _, row := range changed {
		if run == nil || run.ID != row.ID {
			run = &indexedRun{Run: row.Run, kept: row.Outcome.Kept()}
			at, found := state.find(run.ID)
			if at < shared {
				state.runs, shared = slices.Clone(state.runs), 0
			}
			if found {
				state.runs[at] = run
			} else {
				state.runs = slices.Insert(state.runs, at, run)
				index.teamRuns[run.TeamID] = append(index.teamRuns[run.TeamID], run.ID)
			}
		}
		*run.on(row.Portion) = scoring.NewMeasures(row.TP, row.FP, row.FN)
		state.version = max(state.version, row.Serial)
	}
}

func (index indexState) find(runID int64) (at int, found bool) {
	return slices.BinarySearchFunc(index.runs, runID, func(r *indexedRun, id int64) int { return cmp.Compare(r.ID, id) })
}

// serialOf is the serial of a run's last change, or 0 if the index lacks the run.
func (index indexState) serialOf(runID int64) int64 {
	if at, found := index.find(runID); found {
		return index.runs[at].Serial
	}
	return 0
}

// keeps reports whether a run keeps an older scorer's score.
func (index indexState) keeps(runID int64) bool {
	at, found := index.find(runID)
	return found && index.runs[at].kept
}

// inPhase lists a team's runs in a phase, or every team's if teamID is 0.
func (index indexState) inPhase(p *phase, teamID int64) []*indexedRun {
	var runs []*indexedRun
	if teamID == 0 {
		runs = slices.Clone(index.runs)
	} else {
		index.mu.Lock()
		defer index.mu.Unlock()
		for _, id := range index.teamRuns[teamID] {
			if at, found := index.find(id); found {
				runs = append(runs, index.runs[at])
			}
		}
	}
	return slices.DeleteFunc(runs, func(run *indexedRun) bool { return run.PhaseID != p.ID })
}

// entry is a run as ranking takes it.
func (s *scene) entry(p *phase, run *indexedRun, portion store.Portion) board.Entry {
	return board.Entry{
		Run: run.ID, Team: run.TeamID, Submitted: run.SentAt.UnixMicro(), Chosen: run.Chosen,
		Choosing: *run.on(p.choosingPortion()), Ranking: *run.on(portion),
		Excluded: run.State != store.RunScored,
		Unranked: p.Unranked || run.Baseline != "" || s.hasOrganizer(p, run.TeamID),
	}
}

// hasOrganizer reports whether a team is unranked in a blind phase because one
// of its members can see the gold. Sending a run settles that for good, and so does publishing.
func (s *scene) hasOrganizer(p *phase, teamID int64) bool {
	return p.Blind() && slices.Contains(p.OrganizerTeams, teamID) || p.held() && slices.Contains(s.organizerTeams, teamID)
}

// countedRuns returns, by team, the run that counts in a phase. It returns none
// if that would tell the viewer which run is best. With a team's id, it looks at that team only.
func (s *scene) countedRuns(index indexState, p *phase, teamID int64) map[int64]int64 {
	if seen := s.sight(p); p.Counts == board.Best && (seen.portion == "" || !seen.frozen.IsZero()) {
		return nil
	}
	var entries []board.Entry
	for _, run := range index.inPhase(p, teamID) {
		entries = append(entries, s.entry(p, run, p.choosingPortion()))
	}
	counted := map[int64]int64{}
	for _, place := range board.Teams(entries, p.Counts) {
		counted[entries[place.Index].Team] = entries[place.Index].Run
	}
	return counted
}
