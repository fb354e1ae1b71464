package campaigns_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

func editOf(t *testing.T, file string) tasks.Edit {
	t.Helper()
	d, err := taskfile.Parse([]byte(file))
	servertest.Check(t, err)
	return tasks.Edit{Definition: d}
}

func wantRefusal(t *testing.T, err error, code contest.Code, words string) {
	t.Helper()
	if err == nil || state.Explain(err).Code != code || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want a refusal (%s) with %q", err, code, words)
	}
}

func TestTheLimitOnTasks(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "limits: {tasks: 1}\n")
		_, err := s.Tasks.Apply(t.Context(), s.Viewer(lecturer), editOf(t, taskIn("second")))
		wantRefusal(t, err, contest.Conflict, "limit on tasks, which is 1")
		s.Apply(taskIn("homework") + "description: A task that is there can be changed.")
		lecturer.Submit("/organize/tasks/homework/delete").Expect(303)
		s.Apply(taskIn("second"))
	})
}

func attach(c *servertest.Client, name string, content []byte, fields ...string) *servertest.Reply {
	files := []servertest.File{{Field: "file", Name: name, Content: content}}
	return c.SubmitFiles(spring+"/organize/files", files, fields...)
}

func TestTheLimitOnStoredBytes(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "limits: {stored_mib: 1}\n")
		alpha, beta := s.TeamIn("spring", "Alpha"), s.TeamIn("spring", "Beta")
		stored := func() int64 {
			total, err := s.State.Store.Read(t.Context()).StoredBytes(2)
			servertest.Check(t, err)
			return total
		}
		corpus := stored()
		alpha.Run("homework", servertest.SampleRun(t, "test", 1))
		run := stored() - corpus
		if corpus <= 0 || run <= 0 {
			t.Fatalf("the corpus has %d bytes, and a run %d", corpus, run)
		}

		room := 1<<20 - stored()
		filler := make([]byte, room+1)
		_, _ = rand.NewChaCha8([32]byte{}).Read(filler)
		attach(lecturer, "kit.zip", filler).Expect(413).Has("This file would bring the campaign past the 1 MiB")
		attach(lecturer, "kit.zip", filler[:room-run/2]).Expect(303)
		beta.Upload("homework", servertest.SampleRun(t, "test", 2)).Expect(413).Has("This run would bring")
		_, err := s.Tasks.Apply(t.Context(), s.Viewer(lecturer), editOf(t, taskIn("second")))
		wantRefusal(t, err, contest.TooLarge, "This corpus would bring")
		lecturer.Get("/tasks/second").Expect(404)
		pair := strings.Split(string(servertest.SampleRun(t, "test", 0)), "|")[0] + ".p0"
		err = s.Tasks.ProposeLabels(t.Context(), s.Viewer(lecturer), "homework", pair+" int", "A fix")
		wantRefusal(t, err, contest.TooLarge, "This correction would bring")
		s.Team("At home").Run("sample", servertest.SampleRun(t, "test", 2))

		// Deleting a team frees what its runs took.
		team, err := s.Accounts.MyTeam(t.Context(), s.Viewer(alpha), "spring")
		servertest.Check(t, err)
		lecturer.Do("DELETE", fmt.Sprint("/api/v1/teams/", team.ID, "?confirm=true"), "", nil).Expect(204)
		beta.Run("homework", servertest.SampleRun(t, "test", 2))
		beta.Upload("homework", servertest.SampleRun(t, "test", 3)).Expect(413)
		s.ApplyCampaign(springFile)
		beta.Run("homework", servertest.SampleRun(t, "test", 3))
	})
}

func TestTheLimitOnTrainings(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "limits: {trainings: 1}\n")
		wanted := func(about model.Description) bool { return about.Name == "majority" || about.Name == "svm" }
		servertest.Check(t, s.Training.Plan(t.Context(), wanted))
		lecturer.Get("/tasks/homework/baselines").Has("limit on trainings, which is 1")
		s.Organizer().Get("/tasks/sample/baselines").Lacks("limit on trainings")
		const retry = "/organize/tasks/homework/baselines/svm/retry"
		lecturer.Submit(retry).Expect(409).Has("limit on trainings")
		s.ApplyCampaign(springFile + "limits: {trainings: 2}\n")
		lecturer.Submit(retry).Expect(303)
		lecturer.Get("/tasks/homework/baselines").Lacks("limit on trainings")
		lecturer.Get(spring + "/organize/settings").Has("<dt>Trainings</dt><dd>2 of 2</dd>")
	})
}

func TestTheServerOpensNoPathForAnOrganizer(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := s.Viewer(startSpring(s, ""))
		folder := importer.Source{Paths: []string{t.TempDir()}}
		for _, files := range []taskfile.Files{{Train: folder}, {Dev: folder}, {Test: folder}} {
			edit := editOf(t, strings.Replace(taskIn("own"), "sample", "{train: a, test: b}", 1))
			edit.Files = &tasks.CorpusFiles{Files: files}
			_, err := s.Tasks.Apply(t.Context(), lecturer, edit)
			wantRefusal(t, err, contest.Forbidden, "opens no path")
		}
		_, err := s.Tasks.ProposeSplit(t.Context(), lecturer, "homework", folder, false, "A fix")
		wantRefusal(t, err, contest.Forbidden, "opens no path")
	})
}

func TestOnlyAdminsLearnOfOverlapBetweenCampaigns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		admin, lecturer := s.Organizer(), startSpring(s, "")
		admin.Get("/organize/campaigns").Has("No blind test split")
		sample, err := builtin.Find("sample")
		servertest.Check(t, err)
		var train, test bytes.Buffer
		servertest.Check(t, download.WriteLabelled(&train, sample.Task, "jsonl", builtin.Sample().Train))
		servertest.Check(t, download.WriteLabelled(&test, sample.Task, "jsonl", builtin.Sample().Test))
		upload := func(zip bytes.Buffer) importer.Source {
			return importer.Source{Files: []importer.File{{Name: "split.zip", Content: zip.Bytes()}}}
		}
		edit := editOf(t, "slug: exam\ntitle: Exam\ncampaign: spring\nkind: classification\n"+
			"corpus: {train: a, test: b}\nphases: [{slug: main}]")
		edit.Files = &tasks.CorpusFiles{Files: taskfile.Files{Train: upload(train), Test: upload(test)}}
		applied, err := s.Tasks.Apply(t.Context(), s.Viewer(lecturer), edit)
		servertest.Check(t, err)

		if warnings := fmt.Sprint(applied.Warnings); !strings.Contains(warnings, "homework") ||
			strings.Contains(warnings, "sample") {
			t.Errorf("the organizer must be warned of their own campaign alone, and got %s", warnings)
		}
		admin.Get("/organize/campaigns").Has(`The test split of <a href="/organize/tasks/sample">`, "a tenth or more").
			Lacks("/organize/tasks/homework")
		lecturer.Get("/organize/campaigns").Expect(403)
		if receipt := s.Team("Alpha").Run("sample", servertest.SampleRun(t, "test", 1)); receipt.Score == nil {
			t.Error("a blind phase silences another campaign")
		}
	})
}
