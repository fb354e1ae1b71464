package runs_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestAnUploadDoesNotFollowItsSenderToAnotherTeam(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		s.Apply("{slug: course, title: Course, kind: classification, corpus: sample, phases: [{slug: main}]}")
		mover, beta := s.Team("Alpha"), s.Team("Beta")
		betas, fresh := servertest.SampleRun(t, "test", 3), servertest.SampleRun(t, "test", 5)
		beta.Run("course", betas)
		req, task, err := s.State.ReadTask(t.Context(), s.Viewer(mover), "course")
		servertest.Check(t, err)
		alpha, err := req.OwnTeam(task.Campaign)
		servertest.Check(t, err)
		mover.Submit("/team/leave").Expect(303)
		mover.Submit("/join/" + req.TeamByID[s.TeamID(beta)].Invitation).Expect(303)

		for i, file := range [][]byte{betas, fresh} {
			_, err := runs.SubmitFor(s.Runs, req, alpha, "course", contest.Upload{File: file}, req.Now)
			if err == nil || state.Explain(err).Code != contest.Conflict {
				t.Errorf("file %d got %v, want a conflict", i+1, err)
			}
		}
		stored, err := req.DB.CountRunsInTask(task.ID)
		if err != nil || stored != 1 {
			t.Errorf("%d runs are stored (%v), want Beta's one", stored, err)
		}
	})
}
