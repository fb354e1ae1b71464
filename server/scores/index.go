package scores

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A runIndex holds what ranking needs of every run under one gold. It catches
// up by loading only the runs that changed, so a board costs no scan of the database.
type runIndex struct {
	mu     sync.Mutex
	serial int64 // of the database, when last caught up
	latest Index
	// catalog is the revision whose deleted teams have been dropped.
	catalog int64
	// teamRuns has the ids of each team's runs, so that an upload costs no pass over all the others.
	teamRuns map[int64][]int64
}

// An Index is what ranking needs of the runs under one gold, at one moment. It is shared, and never changed.
type Index struct {
	*runIndex
	Gold *contest.Gold
	// Version is the serial of the last change to any of the runs.
	Version int64
	// Runs are in the order of their ids.
	Runs []*contest.ScoredRun
}

// Index returns the runs under a gold, at least as new as the request.
func (k *Keeper) Index(req *state.Request, gold *contest.Gold) (Index, error) {
	index, found := k.indexes.GetIfPresent(gold.ID)
	if !found {
		index, _ = k.indexes.SetIfAbsent(gold.ID, &runIndex{teamRuns: map[int64][]int64{}})
	}
	index.mu.Lock()
	defer index.mu.Unlock()
	if index.serial < req.Serial {
		changed, err := req.DB.ChangedRuns(gold, index.serial)
		if err != nil {
			return Index{}, err
		}
		index.serial = req.Serial
		index.apply(changed)
	}
	if index.catalog < req.Revision {
		index.dropDeletedTeams(req.Catalog)
		index.catalog = req.Revision
	}
	current := index.latest
	current.runIndex, current.Gold = index, gold
	return current, nil
}

// apply takes in changed runs, and leaves alone each Index that was handed out. Those
// cannot see what is appended, so only a change among their runs needs a copy.
func (index *runIndex) apply(changed []store.RankedRun) {
	current := &index.latest
	handedOut := len(current.Runs)
	slices.SortFunc(changed, func(a, b store.RankedRun) int { return cmp.Compare(a.ID, b.ID) })
	var run *contest.ScoredRun
	for _, row := range changed {
		if run == nil || run.ID != row.ID {
			run = &contest.ScoredRun{Run: row.Run, Kept: row.Outcome.Kept()}
			at, found := current.Find(run.ID)
			if at < handedOut {
				current.Runs = slices.Clone(current.Runs)
				handedOut = 0
			}
			if found {
				current.Runs[at] = run
			} else {
				current.Runs = slices.Insert(current.Runs, at, run)
				index.teamRuns[run.TeamID] = append(index.teamRuns[run.TeamID], run.ID)
			}
		}
		*run.On(row.Portion) = row.Ranking
		if row.Portion == contest.Whole {
			run.Predictions = row.Predictions
		}
		current.Version = max(current.Version, row.Serial)
	}
}

// Find returns where a run is in Runs.
func (index Index) Find(runID int64) (at int, found bool) {
	return slices.BinarySearchFunc(index.Runs, runID, func(run *contest.ScoredRun, id int64) int {
		return cmp.Compare(run.ID, id)
	})
}

// SerialOf is the serial of a run's last change, or 0 if the index lacks the run.
func (index Index) SerialOf(runID int64) int64 {
	if at, found := index.Find(runID); found {
		return index.Runs[at].Serial
	}
	return 0
}

// Keeps reports whether a run keeps an older scorer's score.
func (index Index) Keeps(runID int64) bool {
	at, found := index.Find(runID)
	return found && index.Runs[at].Kept
}

// InPhase lists a team's runs in a phase, or every team's if teamID is 0.
func (index Index) InPhase(p *contest.Phase, teamID int64) []*contest.ScoredRun {
	var runs []*contest.ScoredRun
	if teamID == 0 {
		runs = slices.Clone(index.Runs)
	} else {
		index.mu.Lock()
		defer index.mu.Unlock()
		for _, id := range index.teamRuns[teamID] {
			if at, found := index.Find(id); found {
				runs = append(runs, index.Runs[at])
			}
		}
	}
	return slices.DeleteFunc(runs, func(run *contest.ScoredRun) bool { return run.PhaseID != p.ID })
}
