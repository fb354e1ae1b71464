package jobs_test

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/store"
)

const list, steer = "/tasks/sample/baselines", "/organize/tasks/sample/baselines/"

func TestFailureEndsOnlyItsOwnTraining(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var mended atomic.Bool
		s := start(t, at, jobs.All,
			quick("errs", func(context.Context, corpus.Task) cue {
				if mended.Load() {
					return cue{}
				}
				return cue{Fail: "the <b>moon</b> is full\x00\xff"}
			}),
			quick("panics", always(cue{Panic: "a loose wire"})),
			quick("panics-aside", always(cue{PanicInStep: "a broken step"})),
			quick("crashes", always(cue{Crash: "a stray goroutine"})),
			quick("sound", nil))
		await(t, s, "sample", "sound", store.TrainingDone)
		expectOnBoard(t, s, "sample", 1)

		organizer := s.Organizer()
		causes := []string{"the <b>moon</b> is full", "a loose wire", "a broken step", "a stray goroutine"}
		organizer.Get(list).Has(causes...).Lacks("more memory")
		s.Team("Onlookers").Get(list).Has("failed").Lacks(causes...).Lacks("Retry")
		s.Visitor().Get(list + "/panics").Expect(http.StatusOK).Lacks(causes...)

		mended.Store(true)
		organizer.Submit(steer + "errs/retry").Expect(http.StatusSeeOther)
		await(t, s, "sample", "errs", store.TrainingDone)
		organizer.Get(list).Lacks("moon")
	})
}

func TestCancelAndRetry(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		registry := []model.Baseline{slow("snail", stall), slow("skipped", d.noting("skipped", nil)), slow("last", nil)}
		start(t, at, jobs.All, registry...)
		s := start(t, at, jobs.None, registry...)
		organizer, team := s.Organizer(), s.Team("Onlookers")
		awaitStall(t, s, "sample", "snail")
		organizer.Get(list).Has("epoch 7, loss 0.5", "Cancel")
		team.Get(list).Has("training").Lacks("epoch 7", "Cancel")

		team.Submit(steer + "snail/cancel").Expect(http.StatusForbidden)
		organizer.Submit(steer + "snail/retry").Expect(http.StatusConflict).Has("already under way")
		organizer.Submit(steer + "nobody/cancel").Expect(http.StatusNotFound)
		organizer.Submit(steer + "skipped/cancel").Expect(http.StatusSeeOther)
		organizer.Submit(steer + "snail/cancel").Expect(http.StatusSeeOther)
		await(t, s, "sample", "last", store.TrainingDone)
		if state := baseline(t, s, "sample", "snail").State; state != store.TrainingCanceled || len(d.read()) > 0 {
			t.Errorf("after the cancels, snail is %s and %q began", state, d.read())
		}
		organizer.Submit(steer + "last/cancel").Expect(http.StatusConflict).Has("nothing to cancel")

		team.Submit(steer + "snail/retry").Expect(http.StatusForbidden)
		organizer.Submit(steer + "snail/retry").Expect(http.StatusSeeOther)
		await(t, s, "sample", "snail", store.TrainingDone)
		expectOnBoard(t, s, "sample", 2)
		organizer.Get("/organize/log").
			Has("Canceled the training of snail on sample", "Restarted the training of snail on sample")
	})
}
