package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

func runAs(c *servertest.Client, id int64) contest.RunView {
	return servertest.Decode[contest.RunView](c.Get("/api/v1" + runPath(id)).Expect(200))
}

// expectRefused applies a task file that must be refused.
func expectRefused(t *testing.T, s *servertest.Server, file, words string) {
	t.Helper()
	definition, err := taskfile.Parse([]byte(file))
	servertest.Check(t, err)
	_, err = s.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: definition})
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("applying gave %v, want an error with %q", err, words)
	}
}

func TestNoEditOfABlindPhaseShowsScoresNextDoor(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("opens: 2027-03-01 00:00 UTC"))
		team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 3)
		team.Run("course", file)
		nextDoor := team.Run("sample", file)
		s.Clock.Advance(48 * time.Hour)
		for _, edited := range []string{
			course("opens: 2027-03-02 00:00 UTC"), course("opens: 2030-01-01 00:00 UTC"),
			"draft: true\n" + course("counts: last"),
		} {
			s.Apply(edited)
			if runAs(team, nextDoor.ID).Score != nil || len(s.Visitor().Board("sample", "").Entries) > 0 {
				t.Errorf("the score shows after applying\n%s", edited)
			}
			if s.Tasks.ReleaseGold(t.Context(), contest.Operator, "sample", true) == nil {
				t.Fatal("the gold was released")
			}
		}
	})
}

func TestDownloadsThatHoldABlindPhasesAnswersWait(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		organizer, sample := s.Organizer(), builtin.Sample()
		create := func(slug, kind, feedback string, train, test *corpus.Split) *servertest.Reply {
			files := []servertest.File{corpusFile(t, "train", train), corpusFile(t, "test", test)}
			return organizer.SubmitFiles("/organize/new-task", files, "slug", slug, "title", slug, "kind", kind,
				"phase0_slug", "main", "phase0_feedback", feedback, "phase0_at_once", "on")
		}
		create("names", "entities", "none", sample.Train, sample.Test).
			Expect(422).Has("the test split of sample is out and lists the gold mentions").Confirm()
		create("pairs", "classification", "scores", sample.Train, sample.Test)
		create("later", "classification", "scores", sample.Test, sample.Dev)
		for _, slug := range []string{"names", "pairs", "later"} {
			s.Visitor().Get("/tasks/" + slug).Expect(200)
		}
		waiting := []string{
			"pairs/splits/test",
			"pairs/splits/test/example-run",
			"later/splits/train",
			"later/splits/dev?labels=true",
		}
		for _, path := range waiting {
			s.Visitor().Get("/api/v1/tasks/" + path).Expect(403).Has("has been published")
		}
		s.Team("Alpha").Upload("pairs", servertest.SampleRun(t, "test", 1)).Expect(403).Has("has been published")
		s.Visitor().Get("/tasks/later").Expect(200).Lacks("From the training data")
		s.Visitor().Get("/tasks/names/splits/test").Expect(200)
		s.Visitor().Get("/tasks/pairs/splits/train").Expect(200)
		organizer.Get("/organize/tasks/names").
			Has("cannot download the test split of pairs", "cannot download the train split of later")

		organizer.Submit("/organize/tasks/names/phases/main/publish").Expect(303)
		for _, path := range waiting {
			s.Visitor().Get("/api/v1/tasks/" + path).Expect(200)
		}
		s.Visitor().Get("/tasks/later").Has("From the training data")
	})
}

func TestAPublishedBoardIsWholeAndFinal(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const tracks = "closes: 2027-03-05 00:00 UTC\n  - {slug: late, opens: 2027-03-03 00:00 UTC, closes: " +
			"2027-03-20 00:00 UTC}"
		s.Apply(course(tracks))
		alpha, beta, organizer := s.Team("Alpha"), s.Team("Beta"), s.Organizer()
		declared := alpha.Run("course", servertest.SampleRun(t, "test", 9), "outside_data", "DrugBank")
		organizer.Submit("/team", "name", "Hosts").Expect(303)
		organizer.Run("course", servertest.SampleRun(t, "test", 0))
		organizer.Submit("/team/leave").Expect(303)
		wasDefault := s.Visitor().Board("course", "phase=main").Phase.Default

		s.Clock.Advance(72 * time.Hour)
		if !wasDefault || s.Visitor().Board("course", "phase=main").Phase.Default {
			t.Error("the phase that opened last should be the default")
		}
		beta.Run("course", servertest.SampleRun(t, "test", 1), "phase", "main")
		s.Clock.Advance(72 * time.Hour)
		organizer.Submit("/organize/tasks/course/phases/main/publish").Expect(409).Has("would be feedback")
		s.Clock.Advance(15 * 24 * time.Hour)
		organizer.Submit("/organize/tasks/course/phases/main/publish").Expect(303)
		expectPlaces(t, s.Visitor().Board("course", "phase=main"), "0 Hosts, 1 Beta, 2 Alpha")

		expectRefused(t, s, course("counts: best", tracks), "is published")
		expectRefused(t, s, course(strings.Replace(tracks, "03-05", "04-05", 1)), "is published")
		s.Apply("description: Over.\n" + course(tracks))
		alpha.Submit(runPath(declared.ID)+"/details", "description", "An SVM").Expect(409)
		alpha.Submit(runPath(declared.ID)+"/details", "description", "An SVM", "outside_data", "DrugBank, MeSH").
			Expect(303)
	})
}
