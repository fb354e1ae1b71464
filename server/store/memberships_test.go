package store_test

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// In the fixture, person 2 is in team 1, and person 3 has left team 2 after its one run.
func TestTheFixturesPeopleKeepTheirSpentRuns(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		check(t, restore(t, at, fixture(t)))
		s := storetest.Open(t, at)
		check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.LeaveTeam(2, 1) }))
		db := s.Read(t.Context())
		personIn := map[int64]int64{1: 2, 2: 3}
		for id := range int64(3) {
			run, err := db.Run(id + 1)
			check(t, err)
			carried, err := db.CarriedRuns(run.PhaseID, personIn[run.TeamID], 0)
			check(t, err)
			if len(carried) != 1 || !carried[0].Equal(run.CreatedAt) {
				t.Errorf("of run %d's phase, team %d's member carries %v", run.ID, run.TeamID, carried)
			}
		}
	})
}

func TestANewcomerJoinsLaterThanTheFixturesMembers(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		check(t, restore(t, at, fixture(t)))
		s := storetest.Open(t, at)
		const newcomer, founder = 1, 2
		team := &contest.Team{ID: 1, CampaignID: contest.HomeID}
		check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.JoinTeam(newcomer, team) }))
		for person, want := range map[int64][]int64{founder: {newcomer}, newcomer: nil} {
			later, err := s.Read(t.Context()).LaterMembers(person, team.ID)
			check(t, err)
			if !slices.Equal(later, want) {
				t.Errorf("%v joined after person %d, want %v", later, person, want)
			}
		}
	})
}
