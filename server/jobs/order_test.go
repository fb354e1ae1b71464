package jobs_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestQuickBaselinesReachTheBoardOfEveryKindOfTask(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		s := start(t, at, jobs.Quick)
		// Another process adds the tasks, as `ddiboard task apply` does.
		other := start(t, at, jobs.None)
		other.Apply(taskFile("detect", "detection"))
		other.Apply(taskFile("names", "entities"))
		for task, kind := range map[string]corpus.Kind{
			"sample": corpus.Classification, "detect": corpus.Detection, "names": corpus.Entities,
		} {
			trained := 0
			for _, b := range baselines.For(corpus.Task{Kind: kind}) {
				if about := b.Describe(); !about.Slow {
					await(t, s, task, about.Name, store.TrainingDone)
					trained++
				} else if state := baseline(t, s, task, about.Name).State; state != "" {
					t.Errorf("the slow %s is %s", about.Name, state)
				}
			}
			expectOnBoard(t, s, task, trained)
		}

		run := baseline(t, s, "sample", "svm").Run
		file := s.Visitor().Get(fmt.Sprintf("/runs/%d/file", run.ID)).Expect(http.StatusOK).Body
		if !bytes.Equal(file, localRun(t, "svm")) {
			t.Error("the server's svm answers differently from one that is trained without it")
		}
		if team := s.Team("Copycats").Run("sample", file); team.Score.Ranking() != run.Score.Ranking() {
			t.Errorf(
				"the same file scores %v for a team, and %v for the baseline",
				team.Score.Ranking(),
				run.Score.Ranking(),
			)
		}
	})
}

func localRun(t *testing.T, name string) []byte {
	t.Helper()
	task, err := builtin.Find("sample")
	servertest.Check(t, err)
	b, err := baselines.Find(name)
	servertest.Check(t, err)
	sample, opts := builtin.Sample(), model.Options{Seed: model.DefaultSeed}
	trained, err := baselines.Train(
		t.Context(),
		b,
		model.Data{Task: task.Task, Train: sample.Train, Dev: sample.Dev},
		opts,
	)
	servertest.Check(t, err)
	blind := sample.Test.Blind(task.Task)
	answers, err := trained.Predict(t.Context(), task.Task, blind, opts)
	servertest.Check(t, err)
	var file bytes.Buffer
	servertest.Check(t, scoring.WriteRun(&file, task.Task, blind, answers))
	return file.Bytes()
}

func TestCheapestFirstAcrossTasks(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		registry := []model.Baseline{
			quick("a", d.noting("a", nil)),
			quick("b", d.noting("b", nil)),
			slow("c", d.noting("c", nil)),
			slow("d", d.noting("d", nil)),
		}
		idle := start(t, at, "", registry...)
		idle.Apply(taskFile("own", "detection"))
		await(t, start(t, at, jobs.All, registry...), "own", "d", store.TrainingDone)
		want := []string{"a sample", "a own", "b sample", "b own", "c sample", "c own", "d sample", "d own"}
		if !slices.Equal(d.read(), want) {
			t.Errorf("trained %q, want %q", d.read(), want)
		}
	})
}

func TestSlowTrainingMakesWayForANewTask(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		s := start(t, at, jobs.All, quick("hare", d.noting("hare", nil)), slow("snail", d.noting("snail", stall)))
		awaitStall(t, s, "sample", "snail")
		s.Apply(taskFile("own", "detection"))
		awaitStall(t, s, "own", "snail")
		want := []string{"hare sample", "snail sample", "hare own", "snail sample", "snail own"}
		if !slices.Equal(d.read(), want) {
			t.Errorf("trained %q, want %q", d.read(), want)
		}
		expectOnBoard(t, s, "sample", 2)
	})
}

func TestGoldIsCorrectedDuringATraining(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		goOn := make(chan struct{})
		s := start(
			t,
			at,
			jobs.All,
			quick("hare", nil),
			slow("snail", func(ctx context.Context, _ corpus.Task) cue {
				select {
				case <-goOn:
				case <-ctx.Done():
				}
				return cue{}
			}),
		)
		await(t, s, "sample", "snail", store.TrainingRunning)
		before := baseline(t, s, "sample", "hare").Run.Score.Ranking()

		test := builtin.Sample().Test
		interaction := slices.IndexFunc(
			test.PairLabels(),
			func(label corpus.Label) bool { return label != corpus.None },
		)
		line := corpus.Candidates(test.Documents)[interaction].ID + " none"
		servertest.Check(t, s.Tasks.ProposeLabels(t.Context(), contest.Operator, "sample", line, "a slip"))
		servertest.Check(t, s.Tasks.ApplyGold(t.Context(), contest.Operator, "sample"))
		servertest.Eventually(
			t,
			"the run is rescored",
			func() bool { return baseline(t, s, "sample", "hare").Run.Score.Ranking() != before },
		)

		close(goOn)
		got, want := await(
			t,
			s,
			"sample",
			"snail",
			store.TrainingDone,
		).Run.Score.Ranking(), baseline(
			t,
			s,
			"sample",
			"hare",
		).Run.Score.Ranking()
		if got != want {
			t.Errorf("the late run scores %v, want the corrected %v", got, want)
		}
	})
}

func TestReplacedCorpusIsTrainedAfresh(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		var d diary
		s := start(
			t,
			at,
			jobs.All,
			quick("hare", nil),
			slow("snail", func(ctx context.Context, task corpus.Task) cue {
				if task.Name == "sample" {
					return cue{}
				}
				return d.noting(string(task.Kind), stall)(ctx, task)
			}),
		)
		s.Apply(taskFile("own", "detection"))
		awaitStall(t, s, "own", "snail")
		old := baseline(t, s, "own", "hare").Run

		s.Apply(taskFile("own", "classification"))
		s.Visitor().Get(fmt.Sprint("/runs/", old.ID)).Expect(http.StatusNotFound)
		// It would not stall again if it had been given the old checkpoint.
		awaitStall(t, s, "own", "snail")
		if want := []string{"detection own", "classification own"}; !slices.Equal(d.read(), want) {
			t.Errorf("trained %q, want %q", d.read(), want)
		}
		expectOnBoard(t, s, "own", 1)

		servertest.Check(t, s.Tasks.Delete(t.Context(), contest.Operator, "own"))
		left, err := storetest.Open(t, at).Read(t.Context()).Trainings()
		if servertest.Check(t, err); len(left) != 2 {
			t.Errorf("%d trainings are left, want the sample's 2", len(left))
		}
	})
}
