package jobs_test

import (
	"context"
	"errors"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/training/process"
)

const asWorker = "as-worker"

// TestMain lets the test binary be a training's process, and a worker that a test can kill.
func TestMain(m *testing.M) {
	if process.IsChild() {
		os.Exit(process.Serve(findPuppet))
	}
	prompter = httptest.NewServer(http.HandlerFunc(prompt))
	if len(os.Args) != 4 || os.Args[1] != asWorker {
		os.Exit(m.Run())
	}
	ctx := context.Background()
	db, err := store.Open(ctx, store.Location{DataDir: os.Args[2], URL: os.Args[3]})
	if err != nil {
		log.Fatal(err)
	}
	services, err := app.New(ctx, db, app.Options{Registry: []model.Baseline{slow("snail", stall), slow("sloth", nil)}})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(jobs.Run(ctx, db, services, jobs.Config{Baselines: jobs.All, Beat: beat}))
}

func TestRestartResumes(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		registry := []model.Baseline{quick("hare", d.noting("hare", nil)), slow("snail", d.noting("snail", stall))}
		first := start(t, at, jobs.All, registry...)
		awaitStall(t, first, "sample", "snail")
		first.Stop()

		// With so long a beat, only a training that was handed back can go on.
		second := servertest.Start(t, at, func(config *server.Config) {
			config.Jobs, config.Registry = jobs.Config{Baselines: jobs.All, Beat: time.Hour}, registry
		})
		await(t, second, "sample", "snail", store.TrainingDone)
		if want := []string{"hare sample", "snail sample", "snail sample"}; !slices.Equal(d.read(), want) {
			t.Errorf("trained %q, want %q", d.read(), want)
		}
		expectOnBoard(t, second, "sample", 2)
	})
}

func TestKilledWorkersTrainingResumesInItsPlace(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		registry := []model.Baseline{slow("snail", d.noting("snail", stall)), slow("sloth", d.noting("sloth", nil))}
		pages := start(t, at, jobs.None, registry...)
		worker := exec.CommandContext(t.Context(), os.Args[0], asWorker, at.DataDir, at.URL)
		servertest.Check(t, worker.Start())
		awaitStall(t, pages, "sample", "snail")
		pages.Stop()
		servertest.Check(t, worker.Process.Kill())
		_ = worker.Wait() // it was killed

		heir := start(t, at, jobs.All, registry...)
		await(t, heir, "sample", "sloth", store.TrainingDone)
		if want := []string{"snail sample", "sloth sample"}; !slices.Equal(d.read(), want) {
			t.Errorf("trained %q, want %q", d.read(), want)
		}
		expectOnBoard(t, heir, "sample", 2)
	})
}

func TestTwoServersShareTheWork(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		// It outlasts the silence after which a training counts as dead.
		long := func(context.Context, corpus.Task) cue { time.Sleep(12 * beat); return cue{} }
		registry := []model.Baseline{quick("long", d.noting("long", long))}
		names := []string{"a", "b", "c", "d"}
		for _, name := range names {
			registry = append(registry, quick(name, d.noting(name, nil)))
		}
		one, two := start(t, at, jobs.All, registry...), start(t, at, jobs.All, registry...)
		for _, name := range append(names, "long") {
			await(t, one, "sample", name, store.TrainingDone)
		}
		want := []string{"a sample", "b sample", "c sample", "d sample", "long sample"}
		if got := slices.Sorted(slices.Values(d.read())); !slices.Equal(got, want) {
			t.Errorf("trained %q, want each once", got)
		}
		expectOnBoard(t, two, "sample", len(want))
	})
}

func TestQuickServerLeavesSlowJobsToAWorker(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		worker := start(t, at, jobs.All, slow("snail", stall))
		awaitStall(t, worker, "sample", "snail")
		worker.Stop()

		s := start(t, at, jobs.Quick, quick("hare", nil), slow("snail", stall))
		await(t, s, "sample", "hare", store.TrainingDone)
		s.Apply(taskFile("own", "detection"))
		await(t, s, "own", "hare", store.TrainingDone)
		if state := baseline(t, s, "sample", "snail").State; state != store.TrainingWaiting {
			t.Errorf("the slow baseline is %s, want it waiting", state)
		}
	})
}

func TestSilentJobIsShutOutAndNotRepeatedForEver(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		s := start(t, at, jobs.None, quick("hog", nil))
		s.Stop()
		db := storetest.Open(t, at)
		services, err := app.New(t.Context(), db, app.Options{Registry: []model.Baseline{quick("hog", nil)}})
		servertest.Check(t, err)
		servertest.Check(t, services.Training.Plan(t.Context(), func(model.Description) bool { return true }))
		read := func() store.Training {
			training, err := db.Read(t.Context()).Training(1)
			servertest.Check(t, err)
			return *training
		}
		for range 3 {
			attempt, err := services.Training.Begin(t.Context(), 1, read().JobID)
			servertest.Check(t, err)
			servertest.Check(t, services.Training.Rescue(t.Context(), read()))
			for _, err := range []error{
				attempt.Beat(t.Context(), 1, model.Progress{}),
				attempt.Save(t.Context(), []byte("late")),
				attempt.Finish(t.Context(), 1, nil, nil),
			} {
				if !errors.Is(err, store.ErrClaimLost) {
					t.Errorf("a job that was replaced could write: %v", err)
				}
			}
		}
		if training := read(); training.State != store.TrainingFailed ||
			!strings.Contains(training.Cause, "out of memory") {
			t.Errorf("after three deaths it is %s: %s", training.State, training.Cause)
		}
	})
}
