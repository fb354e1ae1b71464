package scores

import (
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
)

// dropDeletedTeams takes out the runs of the teams that the catalog has lost, since a deleted row has no
// serial to be loaded by. It leaves alone each Index that was handed out.
func (index *runIndex) dropDeletedTeams(catalog *contest.Catalog) {
	current := &index.latest
	deleted := map[int64]bool{}
	for teamID, runIDs := range index.teamRuns {
		if teamID == 0 || catalog.TeamByID[teamID] != nil {
			continue
		}
		// The index may be ahead of the catalog, and so have the runs of a team that is newer than it.
		if current.SerialOf(runIDs[0]) < catalog.Revision {
			deleted[teamID] = true
			delete(index.teamRuns, teamID)
		}
	}
	if len(deleted) == 0 {
		return
	}
	isDeleted := func(run *contest.ScoredRun) bool { return deleted[run.TeamID] }
	current.Runs = slices.DeleteFunc(slices.Clone(current.Runs), isDeleted)
	current.Version = max(current.Version, catalog.Revision)
}
