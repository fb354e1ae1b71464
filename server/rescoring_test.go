package server_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// A phase that gives scores needs none on the rest, but has those of the time when it had a public share.
func TestAnUpgradeRenewsTheScoresThatAPhaseMayNeedAgain(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		restoreOld(t, at, blindBackup)
		services := idleContest(t, at)
		for _, feedback := range []contest.Feedback{contest.FeedbackScores, contest.FeedbackNone} {
			settings, err := services.Tasks.Settings(t.Context(), contest.Operator, "course")
			servertest.Check(t, err)
			settings.Phases[0].Feedback = feedback
			_, err = services.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: settings.Definition})
			servertest.Check(t, err)
		}
		// Beta sent one file to both phases.
		tuning, err := services.Runs.Get(t.Context(), contest.Operator, 2, runs.Query{})
		servertest.Check(t, err)
		final, err := services.Runs.Get(t.Context(), contest.Operator, 10, runs.Query{})
		servertest.Check(t, err)
		if tuning.Portion != contest.Rest || tuning.Score.Ranking() != final.Score.Ranking() {
			t.Errorf(
				"on the %s the file has %+v, and in the final %+v",
				tuning.Portion,
				tuning.Score.Ranking(),
				final.Score.Ranking(),
			)
		}
	})
}
