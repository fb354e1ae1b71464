package jobs_test

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func expectNotice(t *testing.T, reply *servertest.Reply, words string) {
	t.Helper()
	if cookie := reply.Expect(
		http.StatusSeeOther,
	).Header.Get(
		"Set-Cookie",
	); !strings.Contains(
		cookie,
		url.QueryEscape(words),
	) {
		t.Errorf("the notice lacks %q: %s", words, cookie)
	}
}

func TestARetrySaysWhenNothingWillTrainIt(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var mended atomic.Bool
		registry := []model.Baseline{
			quick("hare", nil),
			slow("snail", func(context.Context, corpus.Task) cue {
				if mended.Load() {
					return cue{}
				}
				return cue{Fail: "no memory"}
			}),
		}
		first := start(t, at, jobs.All, registry...)
		await(t, first, "sample", "snail", store.TrainingFailed)
		first.Stop()
		mended.Store(true)

		// Neither a server that trains only the quick ones nor a worker that was killed will take it.
		killed := store.Trainer{ID: "killed", Slow: true, ExpiresAt: time.Now().UTC().Add(-time.Second)}
		servertest.Check(t, storetest.Open(t, at).SaveTrainer(t.Context(), killed))
		s := start(t, at, jobs.Quick, registry...)
		organizer := s.Organizer()
		expectNotice(t, organizer.Submit(steer+"snail/retry"), "will not start until")
		organizer.Get(list).Has("no worker", "--baselines all", "Cancel").Lacks("Look again")
		organizer.Get(list+"/snail").Has("no worker", "--baselines all")
		s.Visitor().Get(list).Has("no worker", "run it yourself").Lacks("Look again", "--baselines")

		start(t, at, jobs.All, registry...)
		await(t, s, "sample", "snail", store.TrainingDone)
		organizer.Get(list).Lacks("no worker")
	})
}

func TestATrainingBehindAnotherHasItsWorker(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		registry := []model.Baseline{slow("snail", stall), slow("next", nil)}
		worker := start(t, at, jobs.All, registry...)
		s := start(t, at, jobs.None, registry...)
		awaitStall(t, s, "sample", "snail")
		organizer := s.Organizer()
		organizer.Submit(steer + "next/cancel").Expect(http.StatusSeeOther)
		expectNotice(t, organizer.Submit(steer+"next/retry"), "back in the queue")
		organizer.Get(list).Has("Look again").Lacks("no worker")

		worker.Stop()
		organizer.Get(list).Has("no worker").Lacks("Look again")
	})
}
