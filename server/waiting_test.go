package server_test

import (
	"context"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
)

func TestAnUploadThatNamesNoPhaseGoesToThatOfItsArrival(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(
			course(
				"closes: 2027-03-02 00:00 UTC",
			) + "\n  - {slug: after, feedback: scores, opens: 2027-03-02 00:00 UTC}",
		)
		sender := s.Viewer(s.Team("Alpha"))
		arrived, answered := s.Runs.Arrive(t.Context(), "course")
		defer answered()
		s.Clock.Advance(24 * time.Hour)

		receipt, err := s.Runs.Submit(arrived, sender, "course", contest.Upload{File: numberedRun(t, 1)})
		servertest.Check(t, err)
		if receipt.Phase != "main" {
			t.Errorf("the run went to phase %s", receipt.Phase)
		}
	})
}

func TestAnUploadDoesNotFollowItsSenderToAnotherTeam(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 3"))
		mover, beta := s.Team("Alpha"), s.Team("Beta")
		spendRuns(t, beta, 1)
		sender := s.Viewer(mover)
		mover.Submit("/team/leave").Expect(303)
		mover.Submit(invitationOf(t, beta)).Expect(303)

		// The first is a file that the new team has, and the second is not.
		for _, number := range []int{1, 2} {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			_, err := s.Runs.Submit(ctx, sender, "course", contest.Upload{File: numberedRun(t, number)})
			cancel()
			if err == nil || state.Explain(err).Code != contest.Conflict {
				t.Errorf("file %d got %v, want a conflict", number, err)
			}
		}
		expectRunsLeft(t, beta, 2, 0)
	})
}
