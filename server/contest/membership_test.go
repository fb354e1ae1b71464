package contest_test

import (
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

func TestRunsAreCarriedOnlyWhereAQuotaStillMatters(t *testing.T) {
	for name, c := range map[string]struct {
		task task
		runs int
	}{
		"a total":         {taskWith(phase{RunsTotal: 5}), 3},
		"a day's limit":   {taskWith(phase{RunsPerDay: 2}), 1},
		"both":            {taskWith(phase{RunsTotal: 5, RunsPerDay: 2}), 3},
		"no quota":        {taskWith(phase{}), 0},
		"closed":          {taskWith(phase{RunsTotal: 5, Closes: day(9)}), 0},
		"published":       {taskWith(phase{RunsTotal: 5, PublishedAt: day(9)}), 0},
		"hidden in draft": {draft(taskWith(phase{RunsTotal: 5})), 0},
	} {
		runs := 0
		catalog := newCatalog(t, c.task)
		for _, p := range policyFor(catalog, teamless).PhasesWithQuota(home(catalog), ownTeam) {
			runs += contest.CarriedInto(p, sentOn(8, 9, 10), now).Runs
		}
		expect(t, name, runs, c.runs)
	}
}

func TestRunsAreCarriedIntoATeamsExtraTime(t *testing.T) {
	catalog := newCatalog(t, taskWith(phase{RunsTotal: 5, Closes: day(9)}))
	catalog.TeamByID[ownTeam].ExtraTime = map[int64]time.Time{firstPhase(catalog).ID: *day(12)}
	expect(t, "with extra time", len(policyFor(catalog, teamless).PhasesWithQuota(home(catalog), ownTeam)), 1)
	expect(t, "without", len(policyFor(catalog, teamless).PhasesWithQuota(home(catalog), rivalTeam)), 0)
}

func TestJoiningAndRemoving(t *testing.T) {
	catalog := newCatalog(t)
	team, err := catalog.TeamByInvitation("rival-secret")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the inviting team", team.Name, "Rival")
	_, err = catalog.TeamByInvitation("")
	expect(t, "no invitation", codeOf(err), contest.NotFound)

	expect(t, "a first team", codeOf(policyFor(catalog, teamless).RequireNoTeam(home(catalog))), "")
	expect(t, "a second team", codeOf(policyFor(catalog, member).RequireNoTeam(home(catalog))), contest.Conflict)

	joinedLater := []int64{9}
	expect(t, "a later member", codeOf(member.RequireRemovable(9, joinedLater)), "")
	expect(t, "an earlier member", codeOf(member.RequireRemovable(8, joinedLater)), contest.Forbidden)
	expect(t, "oneself", codeOf(member.RequireRemovable(member.UserID, joinedLater)), contest.Conflict)
}

func TestTeamNames(t *testing.T) {
	catalog := newCatalog(t)
	for name, want := range map[string]contest.Code{
		"new": "", "own": "", "students": "", "RIVAL": contest.Conflict, "": contest.Invalid,
	} {
		expect(t, name, codeOf(home(catalog).NameTeam(&contest.Team{ID: ownTeam}, name)), want)
	}
}
