package jobs_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/crf"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// A changing baseline waits to be handed the cue for each training, as if an upgrade had changed it.
type changing struct {
	*puppet
	next chan cue
}

func newChanging(name string, first cue) changing {
	next := make(chan cue, 1)
	next <- first
	return changing{quick(name, func(ctx context.Context, _ corpus.Task) cue {
		select {
		case c := <-next:
			return c
		case <-ctx.Done():
			return cue{}
		}
	}), next}
}

func expectOnlyRun(t *testing.T, s *servertest.Server, task, phase string, want *contest.RunView) {
	t.Helper()
	entries := s.Visitor().Board(task, "phase="+phase).Entries
	if len(entries) != 1 || entries[0].RunID != want.ID {
		t.Errorf("the board of %q has %+v, want only run %d", phase, entries, want.ID)
	}
}

func TestTheOldRunStaysUntilTheNewOneReplacesIt(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		b := newChanging("hare", cue{})
		start(t, at, jobs.Quick, b)
		// The caches of a server that does not train must follow too.
		s := start(t, at, jobs.None, b)
		organizer, team := s.Organizer(), s.Team("Onlookers")
		old := await(t, s, "sample", "hare", store.TrainingDone).Run
		expectOnlyRun(t, s, "sample", "", old)

		team.Get(list).Lacks("again")
		team.Submit(steer + "hare/retry").Expect(http.StatusForbidden)
		question := organizer.Get(list + "/hare").Press("Train it again").Has("replaces the present one")
		if state := baseline(t, s, "sample", "hare").State; state != store.TrainingDone {
			t.Fatalf("the training is %s before it was confirmed", state)
		}
		question.Confirm().Expect(http.StatusSeeOther)
		await(t, s, "sample", "hare", store.TrainingRunning)
		expectOnlyRun(t, s, "sample", "", old)
		team.Get(list).Has("Its last run stays")

		organizer.Submit(steer + "hare/cancel").Expect(http.StatusSeeOther)
		await(t, s, "sample", "hare", store.TrainingDone)
		expectOnlyRun(t, s, "sample", "", old)
		organizer.Get("/organize/log").Has("Restarted the training of hare", "Canceled the training of hare")
	})
}

func TestAFailedTrainingLeavesTheOldRun(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		b := newChanging("hare", cue{})
		s := start(t, at, jobs.Quick, b)
		old := await(t, s, "sample", "hare", store.TrainingDone).Run

		b.next <- cue{Fail: "a slip"}
		s.Organizer().Get(list).Press("Train hare again").Confirm().Expect(http.StatusSeeOther)
		await(t, s, "sample", "hare", store.TrainingFailed)
		expectOnlyRun(t, s, "sample", "", old)

		b.next <- cue{As: "majority"}
		servertest.Check(t, s.Training.Restart(t.Context(), contest.Operator, "sample", "hare"))
		fresh := await(t, s, "sample", "hare", store.TrainingDone).Run
		if fresh.Score.Ranking() == old.Score.Ranking() {
			t.Errorf("the new run scores %v, as the old one did", fresh.Score.Ranking())
		}
		expectOnlyRun(t, s, "sample", "", fresh)
		s.Visitor().Get(fmt.Sprint("/runs/", old.ID)).Expect(http.StatusOK).Has("has since been trained again")
	})
}

func TestAPublishedBoardKeepsItsBaselineRun(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		s := start(t, at, jobs.Quick, quick("hare", nil))
		const task = "{slug: own, title: A task, kind: detection, corpus: sample, phases: [%s]}"
		phases, want := "{slug: open, split: test, feedback: scores}", map[string]*contest.RunView{}
		for _, slug := range []string{"first", "second"} {
			phases += ", {slug: " + slug + ", split: test, feedback: none}"
			s.Apply(fmt.Sprintf(task, phases))
			want[slug] = await(t, s, "own", "hare", store.TrainingDone).Run
			servertest.Check(t, s.Tasks.Publish(t.Context(), contest.Operator, "own", slug))
			for range 2 {
				servertest.Check(t, s.Training.Restart(t.Context(), contest.Operator, "own", "hare"))
				want["open"] = await(t, s, "own", "hare", store.TrainingDone).Run
			}
		}
		for phase, run := range want {
			expectOnlyRun(t, s, "own", phase, run)
			stream, err := s.Leaderboard.Archive(t.Context(), contest.Operator, "own", phase)
			servertest.Check(t, err)
			var file bytes.Buffer
			servertest.Check(t, stream.Write(&file))
			if got := archivedRuns(t, file.Bytes()); len(got) != 1 || got[0].ID != run.ID {
				t.Errorf("the archive of %s has %+v, want only run %d", phase, got, run.ID)
			}
		}
	})
}

func archivedRuns(t *testing.T, file []byte) []archive.Run {
	t.Helper()
	files, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	servertest.Check(t, err)
	text, err := fs.ReadFile(files, "manifest.json")
	servertest.Check(t, err)
	var manifest archive.Manifest
	servertest.Check(t, json.Unmarshal(text, &manifest))
	return manifest.Runs
}

func TestTryItUsesTheOldModelUntilTheNewOneIsReady(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		// The two tasks whose models read a text get the sample corpus, before a server can add them.
		services, err := app.New(t.Context(), storetest.Open(t, at), app.Options{})
		servertest.Check(t, err)
		for slug, kind := range map[string]string{"ddi2013": "classification", "ddi2013-ner": "entities"} {
			definition, err := taskfile.Parse([]byte(taskFile(slug, kind)))
			servertest.Check(t, err)
			_, err = services.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: definition})
			servertest.Check(t, err)
		}
		b := newChanging("svm", cue{OnlyLabel: "effect"})
		s := start(t, at, jobs.Quick, b, crf.New())
		b.next <- cue{OnlyLabel: "effect"} // The sample task trains it too.
		await(t, s, "ddi2013", "svm", store.TrainingDone)
		await(t, s, "ddi2013-ner", "crf", store.TrainingDone)

		train := builtin.Sample().Train
		text := corpus.Candidates(train.Documents)[slices.Index(train.PairLabels(), "effect")].Sentence.Text
		expectLabel := func(label string) {
			t.Helper()
			s.Visitor().Submit("/try", "text", text).Expect(http.StatusOK).Has(`live">` + label)
		}
		expectLabel("effect")
		servertest.Check(t, s.Training.Restart(t.Context(), contest.Operator, "ddi2013", "svm"))
		await(t, s, "ddi2013", "svm", store.TrainingRunning)
		expectLabel("effect")
		b.next <- cue{OnlyLabel: "mechanism"}
		await(t, s, "ddi2013", "svm", store.TrainingDone)
		expectLabel("mechanism")
	})
}
