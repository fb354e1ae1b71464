package server_test

import (
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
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
