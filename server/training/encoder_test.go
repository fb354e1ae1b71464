package training_test

import (
	"bytes"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained/pretrainedtest"
	"github.com/ddiboard/ddiboard/baselines/hub/hubtest"
	"github.com/ddiboard/ddiboard/baselines/majority"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/training"
)

func TestMain(m *testing.M) { servertest.Main(m) }

const (
	tab     = "/tasks/sample/baselines"
	request = "/api/v1/tasks/sample/baselines/bert/training"
	ownTask = "{slug: own, title: A task, kind: detection, corpus: sample, phases: [{slug: open, feedback: scores}]}"
)

func bertOf(epochs int) *bert.Baseline {
	b := bert.New()
	b.Epochs, b.Rate = epochs, 0.003
	return b
}

func open(t *testing.T, nameOrFolder string) *training.Encoder {
	return corpustest.Must(training.OpenEncoder(t.Context(), nameOrFolder, model.Options{}))
}

func tiny(t *testing.T) *training.Encoder { return open(t, pretrainedtest.Write(t, nil)) }

// start returns once the server has told the others of its encoder, if it has one.
func start(
	t *testing.T, at store.Location, scope jobs.Scope, encoder *training.Encoder, b model.Baseline,
) *servertest.Server {
	t.Helper()
	s := servertest.Start(t, at, func(config *server.Config) {
		config.Jobs = jobs.Config{Baselines: scope, Encoder: encoder, Threads: 1, Beat: 400 * time.Millisecond}
		config.Registry = []model.Baseline{majority.New(), b}
	})
	if encoder != nil {
		known := func() bool { return !find(t, s, "sample", "bert").LacksEncoder }
		servertest.Eventually(t, "the encoder is known", known)
	}
	return s
}

func find(t *testing.T, s *servertest.Server, task, name string) training.Baseline {
	return corpustest.Must(s.Training.Baseline(t.Context(), contest.Operator, task, name)).List[0]
}

func await(t *testing.T, s *servertest.Server, task, name string, state store.TrainingState) (b training.Baseline) {
	t.Helper()
	servertest.Eventually(t, name+" on "+task+" is "+string(state), func() bool {
		b = find(t, s, task, name)
		if b.State == store.TrainingFailed && state != b.State {
			t.Fatalf("%s failed on %s: %s", name, task, b.Cause)
		}
		return b.State == state
	})
	return b
}

func localRun(t *testing.T, b *bert.Baseline) []byte {
	b.Encoder = pretrainedtest.Write(t, nil)
	task, sample := corpustest.Must(builtin.Find("sample")).Task, builtin.Sample()
	opts := model.Options{Seed: model.DefaultSeed}
	data := model.Data{Task: task, Train: sample.Train, Dev: sample.Dev}
	trained := corpustest.Must(baselines.Train(t.Context(), b, data, opts))
	blind := sample.Test.Blind(task)
	var file bytes.Buffer
	answers := corpustest.Must(trained.Predict(t.Context(), task, blind, opts))
	servertest.Check(t, scoring.WriteRun(&file, task, blind, answers))
	return file.Bytes()
}

// expectNoWeights looks at the model and the checkpoint of bert's training on the sample.
func expectNoWeights(t *testing.T, at store.Location) {
	t.Helper()
	db := storetest.Open(t, at)
	all := corpustest.Must(db.Read(t.Context()).Trainings())
	for _, training := range all {
		if training.Baseline != "bert" {
			continue
		}
		model := corpustest.Must(db.Read(t.Context()).ModelsSize(training.ID))
		checkpoint := corpustest.Must(db.Claim(training.ID, 0).Size(t.Context()))
		if model > 0 || checkpoint > 0 {
			t.Errorf("a model of %d bytes and a checkpoint of %d are stored", model, checkpoint)
		}
		return
	}
	t.Error("bert has no training")
}

func TestBERTNeedsAnOperatorsEncoderAndAnOrganizersRequest(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := start(t, at, jobs.All, nil, bertOf(2))
		organizer, team := s.Organizer(), s.Team("Onlookers")
		await(t, s, "sample", "majority", store.TrainingDone)
		organizer.Get(tab).Has("not trained", "--encoder").Lacks("Train bert", "--baselines")
		team.Get(tab).Has("not trained").Lacks("--encoder")
		organizer.Post(request, "").Expect(http.StatusConflict).Has("no running server or worker has one")

		start(t, at, jobs.All, tiny(t), bertOf(2))
		// A new task's other baselines show that both servers have looked for what is missing.
		s.Apply(ownTask)
		await(t, s, "own", "majority", store.TrainingDone)
		team.Post(request, "").Expect(http.StatusForbidden)
		s.Visitor().Post(request, "").Expect(http.StatusUnauthorized)
		if state := find(t, s, "sample", "bert").State; state != "" {
			t.Fatalf("unasked, bert is %s", state)
		}

		organizer.Get(tab).Lacks("--encoder").Press("Train bert").Expect(http.StatusSeeOther)
		done := await(t, s, "sample", "bert", store.TrainingDone)
		team.Get(tab+"/bert").Has("tiny-bert, 2 layers of 32", "Learning curve", "Download its run")
		organizer.Get("/organize/log").Has("Started the training of bert on sample")
		file := team.Get(fmt.Sprintf("/runs/%d/file", done.Run.ID)).Expect(http.StatusOK).Body
		if !bytes.Equal(file, localRun(t, bertOf(2))) {
			t.Error("the server's bert answers differently from one that is trained without it")
		}
		expectNoWeights(t, at)
		if state := find(t, s, "own", "bert").State; state != "" {
			t.Errorf("on another task, bert is %s", state)
		}
	})
}

func TestAnInterruptedBERTWaitsForAnEncoderAndStartsAgain(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		worker := start(t, at, jobs.None, tiny(t), bertOf(1000))
		s := start(t, at, jobs.All, nil, bertOf(1))
		s.Organizer().Post(request, "").Expect(http.StatusOK).Has(`"needs_encoder":true`)
		servertest.Eventually(t, "bert is past its first epoch", func() bool {
			stage := find(t, s, "sample", "bert").Progress.Stage
			return strings.HasPrefix(stage, "Epoch ") && !regexp.MustCompile(`^Epoch 1\b`).MatchString(stage)
		})
		worker.Stop()
		expectNoWeights(t, at)

		// The server takes a later job, and leaves that one.
		s.Apply(ownTask)
		await(t, s, "own", "majority", store.TrainingDone)
		if b := find(t, s, "sample", "bert"); b.State != store.TrainingWaiting || !b.Unattended {
			t.Fatalf("with no encoder, bert is %s, and unattended is %v", b.State, b.Unattended)
		}
		start(t, at, jobs.None, tiny(t), bertOf(1))
		if curve := await(t, s, "sample", "bert", store.TrainingDone).Curve; len(curve) != 1 {
			t.Errorf("it has the curve %v", curve)
		}
	})
}

func TestBERTCountsAgainstTheLimitOnTrainings(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := start(t, at, jobs.None, tiny(t), bertOf(1))
		s.ApplyCampaign("slug: spring\ntitle: Spring\nlimits: {trainings: 1}\n")
		for _, slug := range []string{"first", "second"} {
			s.Apply("{slug: " + slug + ", title: A task, campaign: spring, kind: detection, corpus: sample, " +
				"phases: [{slug: open}]}")
		}
		servertest.Check(t, s.Training.Restart(t.Context(), contest.Operator, "first", "bert"))
		err := s.Training.Restart(t.Context(), contest.Operator, "second", "bert")
		if err == nil || !strings.Contains(err.Error(), "limit on trainings") {
			t.Errorf("the error is %v", err)
		}
		await(t, s, "first", "bert", store.TrainingDone)
		if b := find(t, s, "second", "bert"); b.State != "" {
			t.Errorf("the refused training is %s", b.State)
		}
	})
}

// heavy is bert as it would be if each weight took all the memory.
type heavy struct{ *bert.Baseline }

func (h heavy) Describe() model.Description {
	about := h.Baseline.Describe()
	about.Memory.Weight = memory.Limit()
	return about
}

func TestAnEncoderThatCannotFitFailsWithoutStarting(t *testing.T) {
	s := start(t, store.Location{DataDir: t.TempDir()}, jobs.None, tiny(t), heavy{bertOf(1)})
	s.Organizer().Post(request, "").Expect(http.StatusOK)
	if cause := await(t, s, "sample", "bert", store.TrainingFailed).Cause; !strings.Contains(cause, "It needs about") {
		t.Errorf("the cause is %q", cause)
	}
}

func TestTheTrainingFindsWhatItsParentDownloaded(t *testing.T) {
	hub := hubtest.Start(t, "lab/tiny", pretrainedtest.Write(t, nil))
	s := start(t, store.Location{DataDir: t.TempDir()}, jobs.None, open(t, "lab/tiny"), bertOf(1))
	hub.Requests()
	s.Organizer().Post(request, "").Expect(http.StatusOK)
	await(t, s, "sample", "bert", store.TrainingDone)
	s.Visitor().Get(tab + "/bert").Has("lab/tiny, 2 layers")
	if requests := hub.Requests(); len(requests) > 0 {
		t.Errorf("the training asked %v", requests)
	}
}
