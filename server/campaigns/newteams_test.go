package campaigns_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestAResultStaysWithThoseWhoWereInItsTeam(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		s.Apply(taskIn("second"))
		alpha, beta := s.TeamIn("spring", "Alpha"), s.TeamIn("spring", "Beta")
		mover, latecomer := s.Person("Mover"), s.Person("Latecomer")
		join := func(person, member *servertest.Client) {
			person.Submit("/join/" + found(t, member.Get(spring+"/team"), `/join/(\w+)`)).Expect(303)
		}
		join(mover, alpha)
		ofAlpha := alpha.Run("homework", servertest.SampleRun(t, "test", 1))
		ofBeta := beta.Run("homework", servertest.SampleRun(t, "test", 4))
		servertest.Check(t, s.Accounts.LeaveTeam(t.Context(), s.Viewer(mover), "spring"))
		join(mover, beta)
		join(latecomer, beta)
		alpha.Run("second", servertest.SampleRun(t, "test", 1))
		next := beta.Run("second", servertest.SampleRun(t, "test", 4))

		for _, want := range []struct{ task, person, row string }{
			{"homework", "Member of Alpha", fmt.Sprintf("Alpha|%d|", ofAlpha.ID)},
			{"homework", "Mover", fmt.Sprintf("Alpha|%d|left", ofAlpha.ID)},
			{"homework", "Latecomer", fmt.Sprintf("Beta|%d|joined_later", ofBeta.ID)},
			{"second", "Mover", fmt.Sprintf("Beta|%d|", next.ID)},
			{"second", "Latecomer", fmt.Sprintf("Beta|%d|", next.ID)},
		} {
			rows := table(t, lecturer.Get("/api/v1/tasks/"+want.task+"/participants?format=csv"))
			if got := cells(rows[servertest.Email(want.person)], "team", "run_id", "moved"); got != want.row {
				t.Errorf("in %s, %s has %s, want %s", want.task, want.person, got, want.row)
			}
		}
	})
}

func TestWhomARosterPutsOutCannotWalkBackIntoTheTeam(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "roster: [ada@uni.example, bo@uni.example, cy@uni.example]\n")
		ada, cy := s.Person("Ada"), s.Person("Cy")
		ada.Submit(linkOf(t, s, lecturer, "ada@uni.example")).Expect(303)
		ada.Submit(spring+"/team", "name", "Alpha").Expect(303)
		invitation := "/join/" + found(t, ada.Get(spring+"/team"), `/join/(\w+)`)
		// Cy has come by Bo's link, and still has one of their own.
		cy.Submit(linkOf(t, s, lecturer, "bo@uni.example")).Expect(303)
		cy.Submit(invitation).Expect(303)

		bo := servertest.Decode[campaigns.Roster](lecturer.Get(springAPI + "/roster")).Entries[1]
		lecturer.Post(fmt.Sprintf("%s/roster/%d/link?confirm=true", springAPI, bo.ID), "").Expect(204)
		cy.Submit(linkOf(t, s, lecturer, "cy@uni.example")).Expect(303)
		cy.Submit(invitation).Expect(404)
	})
}
