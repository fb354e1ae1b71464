package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// inventedTasks has one of each kind that the DDI corpora cannot be, with and without given mentions.
func inventedTasks() []corpustest.Invented {
	textAlone := corpustest.DocumentRelations()
	textAlone.Task.Name, textAlone.Task.GiveMentions = "document-relations-of-text", false
	return append(corpustest.AllInvented(), textAlone)
}

// hostInvented makes the blind task course, with this test split.
func hostInvented(t *testing.T, s *servertest.Server, x corpustest.Invented, test *corpus.Split) {
	t.Helper()
	keys := fmt.Sprintf("kind: %s\ncorpus: {train: a, test: b}\ngive_mentions: %t", x.Task.Kind, x.Task.GiveMentions)
	if x.Task.RankBy != "" {
		keys += "\nrank_by: " + x.Task.RankBy
	}
	definition, err := taskfile.Parse([]byte(blindTask(keys)))
	servertest.Check(t, err)
	own := &taskfile.Loaded{Task: x.Task, Corpus: &corpus.Corpus{Train: x.Train, Dev: x.Dev, Test: test}}
	servertest.ApplyOwn(t, s.Services, definition, own)
}

func runOf(t *testing.T, x corpustest.Invented, answers corpus.Answers) []byte {
	t.Helper()
	var run bytes.Buffer
	servertest.Check(t, scoring.WriteRun(&run, x.Task, x.Test.Blind(x.Task), answers))
	return run.Bytes()
}

// inventedWorld is like newWorld. Whatever its test split, run 1 is the invented gold, and the others are guesses.
func inventedWorld(t *testing.T, x corpustest.Invented, test *corpus.Split) *world {
	t.Helper()
	w := &world{Server: servertest.Start(t, storetest.SQLite(t))}
	hostInvented(t, w.Server, x, test)
	alpha, beta, organizer := w.Team("Alpha"), w.Team("Beta"), w.Organizer()
	w.people = map[string]contest.Viewer{
		"team": w.Viewer(alpha), "rival": w.Viewer(beta), "organizer": w.Viewer(organizer),
	}
	guess := runOf(t, x, scoring.ExampleAnswers(x.Task, x.Test.Blind(x.Task)))
	alpha.Run("course", runOf(t, x, x.Test.Gold(x.Task.Kind)))
	beta.Run("course", guess, "confirm", "true")
	alpha.Run("course", guess, "confirm", "true")
	return w
}

// answersToTeams has what every route says to all but the organizers, and what a check says of each file.
func (w *world) answersToTeams(t *testing.T, task corpus.Task, files [][]byte) map[string]string {
	byChance := regexp.MustCompile(`[A-Z2-7]{26}|127\.0\.0\.1:\d+|T\d\d:[\d:.]+Z`)
	var all []string
	for _, route := range w.Routes() {
		if route.Method == http.MethodGet && route.Path != "/metrics" {
			all = append(all, paths(route)...)
		}
	}
	for _, name := range format.Writable(task) {
		all = append(all, fmt.Sprint("/api/v1/tasks/course/splits/test?format=", name))
	}
	answers := map[string]string{}
	for _, who := range []string{"visitor", "rival", "team"} {
		client := w.as(t, who)
		record := func(what string, reply *servertest.Reply) {
			answers[what+" to the "+who] = fmt.Sprint(reply.Status, byChance.ReplaceAllString(reply.Text(), ""))
		}
		for _, path := range all {
			record(path, client.Get(path))
		}
		for i, file := range files {
			upload := []servertest.File{{Field: "file", Name: "run", Content: file}}
			record(fmt.Sprint("the check of file ", i), client.SubmitFiles("/api/v1/tasks/course/checks", upload))
		}
	}
	return answers
}

func TestABlindPhaseOfAnyKindTellsNothing(t *testing.T) {
	t.Parallel()
	for _, x := range inventedTasks() {
		t.Run(x.Task.Name, func(t *testing.T) {
			edits := x.Edits()
			files := [][]byte{runOf(t, x, x.Test.Gold(x.Task.Kind))}
			for _, edited := range edits {
				files = append(files, runOf(t, x, edited.Gold(x.Task.Kind)))
			}
			totals := func(w *world) string {
				return string(corpustest.Must(json.Marshal(runAs(w.as(t, "organizer"), 1).Score.Totals)))
			}
			first := inventedWorld(t, x, x.Test)
			want := first.answersToTeams(t, x.Task, files)
			for change, edited := range edits {
				other := inventedWorld(t, x, edited)
				for what, got := range other.answersToTeams(t, x.Task, files) {
					if got != want[what] || strings.HasPrefix(got, "500") {
						t.Errorf("with %s, %s is another, or fails: %.200s", change, what, got)
					}
				}
				if totals(other) == totals(first) {
					t.Errorf("%s should change the score", change)
				}
				other.Stop()
			}
		})
	}
}

func TestPagesFitTheKindOfTask(t *testing.T) {
	t.Parallel()
	has := map[string]struct{ task, run, errors string }{
		"directed":                   {"from Chemical to Gene", "in the right order", "→"},
		"end-to-end":                 {"The text alone", "Spurious", "The run has no mention"},
		"concepts":                   {"Concepts, by document", "counts once", "is in the gold, but not in the run"},
		"document-relations":         {"Novel or No", "Novelty", "or concept id"},
		"document-relations-of-text": {"The text alone", "Novelty", "or concept id"},
	}
	for _, x := range inventedTasks() {
		t.Run(x.Task.Name, func(t *testing.T) {
			w := inventedWorld(t, x, x.Test)
			organizer, words := w.as(t, "organizer"), has[x.Task.Name]
			organizer.Submit("/organize/tasks/course/phases/main/publish").Expect(303)
			w.Visitor().Get("/tasks/course").Expect(200).
				Has(words.task, "From the training data", "By its authors.", "format="+x.Task.Format)
			w.Visitor().Get("/tasks/course/leaderboard").Expect(200).Has("Published results").Lacks(">TN<", "[0]")
			w.Visitor().Get("/runs/1").Expect(200).Has(words.run).Lacks(">TN<", "Accuracy")
			organizer.Get("/runs/2/errors").Expect(200).Has(words.errors)
			view := servertest.Decode[contest.TaskView](w.Visitor().Get("/api/v1/tasks/course"))
			if view.Directed != x.Task.Directed || view.MultiLabel != x.Task.MultiLabel ||
				view.RankBy != x.Task.Kind.Measures()[0] || string(view.Formats[0]) != x.Task.Format {
				t.Errorf("the API describes the task as %+v", view)
			}
			expectNoDrugs(t, w.Server, organizer)
		})
	}
}

func TestPagesWorkUnderAnyRanking(t *testing.T) {
	t.Parallel()
	for _, x := range corpustest.AllInvented() {
		for _, measure := range scoring.RankingChoices(x.Task)[1:] {
			t.Run(x.Task.Name+" by "+measure.Name, func(t *testing.T) {
				x.Task.RankBy = measure.Name
				organizer := inventedWorld(t, x, x.Test).as(t, "organizer")
				figure := fmt.Sprintf("%.4f", runAs(organizer, 2).Score.Ranking().F1)
				organizer.Get("/tasks/course").Expect(200).Has("A right answer has")
				for _, path := range []string{"/tasks/course/leaderboard", "/runs/2", "/compare?a=1&b=2"} {
					organizer.Get(path).Expect(200).Has(measure.Title(), figure)
				}
			})
		}
	}
}

func TestPagesNameTheMeasureThatRanks(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply("rank_by: mean_f1\n" + course("feedback: scores"))
	alpha := s.Team("Alpha")
	run := alpha.Run("course", servertest.SampleRun(t, "test", 5))
	rival := s.Team("Beta").Run("course", servertest.SampleRun(t, "test", 9))
	figure := fmt.Sprintf("%.4f", run.Score.Macro.MeanF1)
	alpha.Get("/").Has("mean F1\u00a0" + figure)
	alpha.Get("/tasks/course").Has("The mean of the types’ F1")
	alpha.Get("/tasks/course/leaderboard").Has("mean F1\u00a0"+figure, "intervals of mean F1")
	alpha.Get("/tasks/course/leaderboard?cut=type:effect").Lacks("ean F1")
	alpha.Get("/tasks/course/runs").Has("Mean F1", figure)
	alpha.Get(runPath(run.ID)).Has("<dt>Mean F1</dt><dd>"+figure, "Mean precision")
	alpha.Get(fmt.Sprint("/compare?a=", run.ID, "&b=", rival.ID)).Has("Mean F1 of A − B", figure)
}

func TestBaselinesTrainOnEveryKind(t *testing.T) {
	t.Parallel()
	withoutNetworks := func(config *server.Config) {
		config.Jobs = jobs.Config{Baselines: jobs.All, Threads: 1}
		for _, name := range []string{"cooccurrence", "dictionary", "svm", "pipeline"} {
			config.Registry = append(config.Registry, corpustest.Must(baselines.Find(name)))
		}
	}
	for _, x := range inventedTasks() {
		t.Run(x.Task.Name, func(t *testing.T) {
			s := servertest.Start(t, storetest.SQLite(t), withoutNetworks)
			hostInvented(t, s, x, x.Test)
			organizer := s.Organizer()
			found, err := s.Training.Baselines(t.Context(), contest.Operator, "course")
			servertest.Check(t, err)
			best := 0.0
			for _, listed := range found.List {
				run := awaitBaseline(t, s, "course", listed.Name).Run
				best = max(best, run.Score.Ranking().F1)
				name := organizer.Get(runPath(run.ID) + "/file").Expect(200).Header.Get("Content-Disposition")
				if !strings.Contains(name, listed.Name+scoring.RunExtension(x.Task)) {
					t.Errorf("the run of %s comes as %s", listed.Name, name)
				}
				organizer.Get("/tasks/course/baselines/" + listed.Name).Expect(200).Has("-" + x.Task.Format + ".zip")
			}
			if best < 0.5 {
				t.Errorf("the best of %d baselines has F1 %.4f", len(found.List), best)
			}
		})
	}
}

func TestPagesWaitForALateTestSplit(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	definition, err := taskfile.Parse([]byte(blindTask("kind: classification\ncorpus: {train: a}")))
	servertest.Check(t, err)
	train := corpusFile(t, "train", builtin.Sample().Train)
	files := &tasks.CorpusFiles{}
	files.Train.Files = []importer.File{{Name: train.Name, Content: train.Content}}
	_, err = s.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: definition, Files: files})
	servertest.Check(t, err)

	team, organizer := s.Team("Alpha"), s.Organizer()
	team.Get("/tasks/course").Expect(200).Has("have not added it yet", "From the training data", "splits/train")
	for _, path := range []string{"/", "/tasks/course/leaderboard", "/tasks/course/upload"} {
		team.Get(path).Expect(200).Has("Waits for the test split")
	}
	team.Get("/tasks/course/baselines").Expect(200).Has("once the organizers have added the test split")
	team.Get("/api/v1/tasks/course").Has(`"awaits_test":true`)
	run := []servertest.File{{Field: "file", Name: "run", Content: servertest.SampleRun(t, "test", 0)}}
	team.SubmitFiles("/api/v1/tasks/course/checks", run).Has("test split")
	for _, route := range s.Routes() {
		for _, path := range paths(route) {
			if route.Method == http.MethodGet && organizer.Get(path).Status == http.StatusInternalServerError {
				t.Errorf("%s fails", path)
			}
		}
	}
}
