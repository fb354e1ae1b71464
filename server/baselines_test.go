package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/training"
)

func trainingTinyNetwork(config *server.Config) {
	network := bilstm.New()
	network.WordSize, network.Hidden, network.Epochs, network.FinalEpochs, network.Rate = 8, 8, 8, 1, 0.02
	config.Jobs, config.Registry = jobs.Config{Baselines: jobs.All, Threads: 1}, []model.Baseline{network}
}

func awaitBaseline(t *testing.T, s *servertest.Server, task, name string) (b training.Baseline) {
	t.Helper()
	servertest.Eventually(t, name+" is trained on "+task, func() bool {
		found, err := s.Training.Baseline(t.Context(), contest.Operator, task, name)
		servertest.Check(t, err)
		if b = found.List[0]; b.Cause != "" {
			t.Fatal(b.Cause)
		}
		return b.Run != nil
	})
	return b
}

func TestBaselinesKeepToThePolicy(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at, trainingTinyNetwork)
		const course = "{slug: course, title: A course, kind: classification, corpus: sample, terms: Tell " +
			"nobody., phases: [{slug: exam, split: test, feedback: %s}]}"
		s.Apply(fmt.Sprintf(course, "scores"))
		b := awaitBaseline(t, s, "course", "bilstm")
		visitor, team, organizer := s.Visitor(), s.Team("Readers"), s.Organizer()
		const list, page = "/tasks/course/baselines", "/tasks/course/baselines/bilstm"
		run, sentence := fmt.Sprint("/runs/", b.Run.ID), b.Attention[0].PairID
		score := fmt.Sprintf("%.4f", b.Run.Score.Ranking().F1)

		visitor.Get(list).Has(`num main">`+score, b.Summary)
		for _, outsider := range []*servertest.Client{visitor, team} {
			outsider.Get(page).
				Has("Test F1</dt><dd>"+score, "Learning curve up to epoch", "LSTM size").
				Lacks(sentence, run+"/file")
			outsider.Get(run).Expect(http.StatusOK).Lacks(run + "/file")
			outsider.Get("/api/v1" + run + "/file").Lacks("|0|")
		}
		team.Submit("/tasks/course/terms").Expect(http.StatusSeeOther)
		team.Get(page).Has(sentence, run+"/file", `class="heat-1"`).Lacks("style=")
		team.Get(run + "/file").Expect(http.StatusOK)

		s.Apply(fmt.Sprintf(course, "scores, opens: 2030-01-01 00:00 UTC"))
		team.Get(run + "/file").Expect(http.StatusForbidden)

		// The sample has the same gold, so the blind phase hides its baselines too.
		for _, feedback := range []string{"none", "public-share"} {
			s.Apply(fmt.Sprintf(course, feedback))
			for _, path := range []string{list, page, "/tasks/sample/baselines", "/tasks/sample/baselines/bilstm"} {
				team.Get(path).Has("A blind phase hides", "Dev F1").Lacks("/runs/", "num main", "Test F1</dt>")
				organizer.Get(path).Lacks("A blind phase hides", "hidden</td>")
			}
			team.Get(run).Expect(http.StatusNotFound)
			team.Get(run + "/file").Expect(http.StatusNotFound)
			organizer.Get(page).Has(run + "/file")
		}

		s.Apply(
			"{slug: course, title: A course, kind: classification, corpus: sample, draft: true, phases: [{slug: " +
				"exam, split: test}]}",
		)
		team.Get(list).Expect(http.StatusNotFound)
		team.Get(page).Expect(http.StatusNotFound)
	})
}

func TestBaselinesThatNothingTrains(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	s.Visitor().Get("/tasks/sample/baselines").Has("svm", "not trained").Lacks("crf")
	s.Organizer().Get("/tasks/sample/baselines").Has("ddiboard worker")
	s.Visitor().Get("/tasks/sample/baselines/svm").Has("How it works", "ddiboard baseline run svm")
	s.Visitor().Get("/tasks/ddi2013/baselines").Has("waiting for its corpus")
	for _, name := range []string{"crf", "nobody", "%00"} {
		s.Visitor().Get("/tasks/sample/baselines/" + name).Expect(http.StatusNotFound)
	}
}
