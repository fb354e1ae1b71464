package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

func TestExtraTimeShowsToItsTeamAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("closes: 2027-03-02 00:00 UTC", "feedback: scores"))
		alpha, beta, gamma := s.Team("Alpha"), s.Team("Beta"), s.Team("Gamma")
		march := func(day int) time.Time { return time.Date(2027, time.March, day, 0, 0, 0, 0, time.UTC) }
		for member, day := range map[*servertest.Client]int{alpha: 5, beta: 6} {
			grant := tasks.Grant{Phase: "main", TeamID: s.TeamID(member), Closes: new(march(day))}
			servertest.Check(t, s.Tasks.Grant(t.Context(), contest.Operator, "course", grant))
		}
		expect := func(member *servertest.Client, state contest.PhaseState, day int) {
			t.Helper()
			for _, phase := range []contest.PhaseView{
				member.Board("course", "").Phase,
				servertest.Decode[contest.TaskView](member.Get("/api/v1/tasks/course")).Phases[0],
				servertest.Decode[wire.TaskList](member.Get("/api/v1/tasks")).Tasks[0].Phases[0],
			} {
				if phase.State != state || !phase.Closes.Equal(march(day)) || phase.ExtraTime != (day != 2) {
					t.Errorf("the phase is %s until %s, want %s until %d March", phase.State, phase.Closes, state, day)
				}
			}
			for _, path := range []string{"/", "/tasks/course", "/tasks/course/leaderboard", "/tasks/course/upload"} {
				page := member.Get(path).Expect(200)
				if state == contest.Open {
					page.Has("extra time", fmt.Sprint(day, " Mar 2027, 00:00")).Lacks(">closed<")
				} else {
					page.Has(">closed<").Lacks("your team’s extra time")
				}
			}
		}
		moveClockTo(s, march(3))
		expect(alpha, contest.Open, 5)
		expect(beta, contest.Open, 6)
		expect(gamma, contest.Closed, 2)
		moveClockTo(s, march(5).Add(time.Second))
		expect(alpha, contest.Closed, 5)
		expect(beta, contest.Open, 6)
	})
}
