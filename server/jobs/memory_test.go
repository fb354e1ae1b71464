//go:build unix

package jobs_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/training/process"
)

func TestATrainingThatCannotFitFailsOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		var roomy atomic.Bool
		giant := quick("giant", d.noting("giant", nil))
		giant.cost = model.Cost{Pair: memory.Limit()}
		hog := quick("hog", d.noting("hog", func(context.Context, corpus.Task) cue {
			return cue{Killed: !roomy.Load()}
		}))
		first := start(t, at, jobs.All, giant, hog, quick("sound", nil))
		await(t, first, "sample", "sound", store.TrainingDone)
		first.Stop()

		s := start(t, at, jobs.All, giant, hog, quick("later", nil))
		await(t, s, "sample", "later", store.TrainingDone)
		if want := []string{"hog sample"}; !slices.Equal(d.read(), want) {
			t.Errorf("trained %q, want %q", d.read(), want)
		}
		organizer := s.Organizer()
		organizer.Get(list+"/giant").Has("It needs about", "MiB of memory, and a training may have")
		organizer.Get(list+"/hog").Has("The system killed its process", "MiB that there are").Lacks("crashed")

		roomy.Store(true)
		organizer.Submit(steer + "hog/retry").Expect(http.StatusSeeOther)
		await(t, s, "sample", "hog", store.TrainingDone)
	})
}

func TestATrainingThatGaveWayIsQueuedAgainButNotForEver(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		start(t, at, jobs.None, quick("shy", nil)).Stop()
		db := storetest.Open(t, at)
		services, err := app.New(t.Context(), db, app.Options{Registry: []model.Baseline{quick("shy", nil)}})
		servertest.Check(t, err)
		servertest.Check(t, services.Training.Plan(t.Context(), func(model.Description) bool { return true }))
		training, err := db.Read(t.Context()).Training(1)
		servertest.Check(t, err)
		for _, want := range []store.TrainingState{store.TrainingWaiting, store.TrainingWaiting, store.TrainingFailed} {
			attempt, err := services.Training.Begin(t.Context(), 1, training.JobID)
			servertest.Check(t, err)
			servertest.Check(t, attempt.Fail(t.Context(), &process.Shortage{Reason: process.Crowded}))
			training, err = db.Read(t.Context()).Training(1)
			servertest.Check(t, err)
			if training.State != want {
				t.Fatalf("the training is %s, want %s", training.State, want)
			}
		}
		if !strings.Contains(training.Cause, "the server's own work") {
			t.Errorf("the cause is %q", training.Cause)
		}
	})
}
