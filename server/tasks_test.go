package server_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// unzipped is the names and contents of all the files in a download.
func unzipped(t *testing.T, r *servertest.Reply) string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(r.Body), int64(len(r.Body)))
	servertest.Check(t, err)
	var text strings.Builder
	for _, file := range archive.File {
		content, err := file.Open()
		servertest.Check(t, err)
		fmt.Fprintln(&text, file.Name)
		_, err = io.Copy(&text, content)
		servertest.Check(t, err)
	}
	return text.String()
}

// corpusFile writes splits of the sample as an organizer would bring them.
func corpusFile(t *testing.T, field string, splits ...*corpus.Split) servertest.File {
	t.Helper()
	sample, err := builtin.Find("sample")
	servertest.Check(t, err)
	var file bytes.Buffer
	servertest.Check(t, download.WriteLabelled(&file, sample.Task, format.XML, corpus.Join(field, splits...)))
	return servertest.File{Field: field, Name: field + ".zip", Content: file.Bytes()}
}

func TestWithoutArchivesTheRealTasksSayWhatToSupply(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		visitor := s.Visitor()
		for _, path := range []string{"", "/leaderboard", "/upload"} {
			visitor.Get("/tasks/ddi2013"+path).Expect(200).Has("DDICorpus-2013.zip", "--corpora")
		}
		visitor.Get("/api/v1/tasks/ddi2011/splits/test").Expect(503).Has("--corpora")
		organizer := s.Organizer()
		for _, path := range []string{"", "/settings", "/runs", "/missed", "/gold"} {
			organizer.Get("/organize/tasks/ddi2013" + path).Expect(200)
		}
		s.Team("Alpha").Run("sample", visitor.Get("/tasks/sample/splits/test/example-run").Expect(200).Body)
	})
}

func TestApplyingATaskFile(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s, other := servertest.Start(t, at), servertest.Start(t, at)
		other.Visitor().Get("/tasks/course").Expect(404)
		file := course("opens: 2027-03-02T00:00:00+01:00", "closes: 2027-03-14 23:59 AoE", "runs_total: 5")
		if !s.Apply(file).Created {
			t.Error("the task was not created")
		}
		other.Visitor().Get("/tasks/course").Expect(200).Has("1 Mar 2027, 23:00 UTC", "15 Mar 2027, 11:59 UTC")

		organizer := s.Organizer()
		log := organizer.Get("/organize/log").Text()
		for _, again := range []string{file, organizer.Get("/organize/tasks/course/task.yaml").Expect(200).Text()} {
			if changes := s.Apply(again).Changes; len(changes) > 0 || organizer.Get("/organize/log").Text() != log {
				t.Errorf("applying again changed %q", changes)
			}
		}
		s.Apply("draft: true\n" + file)
		other.Visitor().Get("/tasks/course").Expect(404)
	})
}

func TestPhaseWithRunsStays(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: scores"))
		s.Team("Alpha").Run("course", servertest.SampleRun(t, "test", 1))
		organizer := s.Organizer()
		for _, phase := range [][]string{{"phase0_slug", "renamed", "phase0_at_once", "on"}, {"phase0_slug",
			"main", "phase0_split", "dev"}} {
			fields := append([]string{"title", "Typed again", "kind", "classification", "corpus", "sample"}, phase...)
			organizer.SubmitFiles("/organize/tasks/course/settings", nil, fields...).
				Expect(409).
				Has("has runs", `value="Typed again"`)
		}
		organizer.SubmitFiles("/organize/new-task", nil, "slug", "course", "title", "Twin", "kind",
			"classification", "corpus", "sample",
			"phase0_slug", "main", "phase0_at_once", "on").
			Expect(409).
			Has("already a task")
		organizer.Submit("/organize/tasks/course/delete").Expect(409)
		s.Visitor().Get("/tasks/course/leaderboard").Has("Course", "Alpha")
	})
}

func TestImportRefusesATestFileThatIsInTrain(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		sample, organizer := builtin.Sample(), s.Organizer()
		files := []servertest.File{
			corpusFile(t, "train", sample.Train, sample.Test),
			corpusFile(t, "test", sample.Test),
		}
		fields := []string{
			"slug",
			"own",
			"title",
			"Own",
			"kind",
			"classification",
			"phase0_slug",
			"main",
			"phase0_at_once",
			"on",
		}
		organizer.SubmitFiles("/organize/new-task", files, fields...).Expect(422).Has("blocking", "also in train")
		organizer.SubmitFiles("/organize/new-task", files, append(fields, "phase0_closes", "2027-03-14 23:59")...).
			Expect(422).
			Has("no time zone")
		organizer.Get("/tasks/own").Expect(404)
	})
}

func TestTermsAndEnrolment(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const train = "/api/v1/tasks/course/splits/train"
		team, organizer, run := s.Team("Alpha"), s.Organizer(), servertest.SampleRun(t, "test", 1)
		s.Apply("terms: Do not share it.\nregistration: approval\n" + course("opens: 2027-03-02 00:00 UTC"))
		s.Visitor().Get(train).Expect(401)
		team.Get("/tasks/course").Has("Do not share it.").Lacks("From the training data")
		team.Get(train).Expect(403).Has("terms")
		team.Submit("/tasks/course/terms").Expect(303)
		team.Submit("/tasks/course/enrolment").Expect(303)
		team.Get(train).Expect(403).Has("waiting for an organizer")
		organizer.Submit(pathOf("/organize/tasks/course/enrolments/", s.TeamID(team), ""), "approve", "true").
			Expect(303)
		team.Get(train).Expect(200)

		for _, path := range []string{"", "/example-run"} {
			team.Get("/api/v1/tasks/course/splits/test" + path).Expect(403).Has("first phase opens")
		}
		team.Upload("course", run).Expect(403).Has("opens on 2 Mar 2027")
		s.Clock.Advance(15 * time.Hour)
		team.Run("course", run)

		s.Apply("registration: code\n" + course("feedback: none"))
		late := s.Team("Beta")
		late.Upload("course", run).Expect(403).Has("Enrol")
		late.Submit("/tasks/course/enrolment", "code", "a guess").Expect(422)
		code := found(t, organizer.Get("/organize/tasks/course"), `readonly value="(\w+)"`)
		for _, path := range []string{"/tasks/course", "/api/v1/tasks/course", "/api/v1/tasks"} {
			late.Get(path).Expect(200).Lacks(code)
		}
		late.Post("/api/v1/tasks/course/enrolment", `{"code": " `+strings.ToLower(code)+`"}`).Expect(204)
		late.Run("course", run)
	})
}

func TestPreviewSeesWhatTheTeamSees(t *testing.T) {
	nonce := regexp.MustCompile(`name="nonce" value="\w+"`)
	content := func(page *servertest.Reply) string {
		_, main, _ := strings.Cut(page.Text(), "<main")
		return nonce.ReplaceAllString(main, "")
	}
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: none"))
		team, organizer := s.Team("Alpha"), s.Organizer()
		run := runPath(team.Run("course", servertest.SampleRun(t, "test", 1)).ID)
		organizer.Get(run).Has("95% interval")
		preview := cookieOf(
			t,
			organizer.Submit("/organize/preview", "team", fmt.Sprint(s.TeamID(team))).Expect(303),
			"ddiboard_preview",
		)
		organizer.Header.Set("Cookie", preview.Name+"="+preview.Value)
		for _, path := range []string{"/", "/tasks/course", "/tasks/course/leaderboard", "/tasks/course/runs", run} {
			if content(organizer.Get(path).Has("End the preview")) != content(team.Get(path)) {
				t.Errorf("the preview of %s differs from the team's page", path)
			}
		}
		organizer.Submit(run + "/withdrawal").Expect(403).Has("preview changes nothing")

		rival := s.Team("Beta")
		rival.Header = organizer.Header
		rival.Get(run).Expect(404)
	})
}

func TestADeadlineMovesBySeconds(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("closes: 2027-03-14T23:59:00Z"))
		s.Apply(course("closes: 2027-03-14T23:59:59Z"))
		if closes := s.Visitor().Board("course", "").Phase.Closes; closes.Second() != 59 {
			t.Errorf("the phase closes at %v", closes)
		}
	})
}
