package server_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// splitAsUpload writes a split in its corpus's own format.
func splitAsUpload(t *testing.T, x corpustest.Invented, split *corpus.Split) servertest.File {
	t.Helper()
	var file bytes.Buffer
	servertest.Check(t, download.WriteLabelled(&file, x.Task, format.Writable(x.Task)[0], split))
	return servertest.File{Field: split.Name, Name: split.Name + ".zip", Content: file.Bytes()}
}

// editWithSplits gives train and dev, and a test split unless that is nil.
func editWithSplits(t *testing.T, x corpustest.Invented, test *corpus.Split) tasks.Edit {
	t.Helper()
	source := func(split *corpus.Split) importer.Source {
		file := splitAsUpload(t, x, split)
		return importer.Source{Files: []importer.File{{Name: file.Name, Content: file.Content}}}
	}
	files := taskfile.Files{Train: source(x.Train), Dev: source(x.Dev)}
	if test != nil {
		files.Test = source(test)
	}
	return tasks.Edit{Files: &tasks.CorpusFiles{Files: files}}
}

// fileForInvented defines the task course, whose test phase opens a day after the clock's start.
func fileForInvented(x corpustest.Invented, withTest bool) string {
	paths := "train: train.zip, dev: dev.zip"
	if withTest {
		paths += ", test: test.zip"
	}
	const file = `slug: course
title: Course
kind: %s
give_mentions: %t
corpus: {%s}
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: main, feedback: public-share, opens: 2027-03-02 09:00 UTC}
`
	return fmt.Sprintf(file, x.Task.Kind, x.Task.GiveMentions, paths)
}

func mustEdit(t *testing.T, s *servertest.Server, file string, edit tasks.Edit) *tasks.Applied {
	t.Helper()
	applied, err := editTask(t, s, file, edit)
	servertest.Check(t, err)
	return applied
}

func expectEditRefused(t *testing.T, s *servertest.Server, file string, edit tasks.Edit, words string) {
	t.Helper()
	_, err := editTask(t, s, file, edit)
	expectWords(t, []string{fmt.Sprint(err)}, words)
}

func storedCourse(t *testing.T, s *servertest.Server) *contest.Task {
	t.Helper()
	_, task, err := s.State.ReadTask(t.Context(), contest.Operator, "course")
	servertest.Check(t, err)
	return task
}

func exampleOfCourse(c *servertest.Client, split string) []byte {
	return []byte(c.Get("/api/v1/tasks/course/splits/" + split + "/example-run").Expect(200).Text())
}

func TestTheTestSplitMayComeLater(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		t.Run(x.Task.Name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *servertest.Server) { addTestLater(t, s, x) })
		})
	}
}

func addTestLater(t *testing.T, s *servertest.Server, x corpustest.Invented) {
	applied := mustEdit(t, s, fileForInvented(x, false), editWithSplits(t, x, nil))
	expectWords(t, applied.Warnings, "Phase main cannot open until you add the test split")
	team, organizer := s.Team("Alpha"), s.Organizer()
	onDev := exampleOfCourse(team, corpus.Dev)
	devRun := team.Run("course", onDev, "phase", "practice", "confirm", "true")
	s.Clock.Advance(48 * time.Hour)
	team.Upload("course", onDev, "phase", "main").Expect(403).Has("added the test split")
	team.Get("/api/v1/tasks/course/splits/test").Expect(404).Has("not added the test split")
	team.Get("/api/v1/tasks/course/splits/train").Expect(200)
	for _, page := range []string{"", "/settings", "/gold", "/runs", "/missed"} {
		organizer.Get("/organize/tasks/course" + page).Expect(200)
	}
	for _, page := range []string{"", "/leaderboard", "/leaderboard?phase=practice", "/upload"} {
		team.Get("/tasks/course" + page).Expect(200)
	}
	team.Get("/").Expect(200)
	expectWords(t, []string{fmt.Sprint(s.Tasks.ReleaseGold(t.Context(), contest.Operator, "course", true))}, "no test")

	before := storedCourse(t, s)
	applied = mustEdit(t, s, fileForInvented(x, true), editWithSplits(t, x, x.Test))
	expectWords(t, applied.Changes, "added the test split")
	expectWords(t, applied.Consequences, "teams get that split at once")
	after := storedCourse(t, s)
	if after.Gold(corpus.Dev).ID != before.Gold(corpus.Dev).ID || len(after.Share) != 4 {
		t.Errorf("dev was replaced, or the public share is %q", after.Share)
	}
	if after.Overlaps.Out.Answers == 0 {
		t.Error("the guard has not looked at the test split")
	}
	team.Get(fmt.Sprint("/api/v1/runs/", devRun.ID)).Expect(200)
	if again := mustEdit(t, s, fileForInvented(x, true), editWithSplits(t, x, x.Test)); len(again.Changes) > 0 {
		t.Errorf("the same file changed %q", again.Changes)
	}
	expectEditRefused(t, s, fileForInvented(x, false), editWithSplits(t, x, nil), "has runs")
	organizer.Get("/api/v1/tasks/course/splits/test/example-run").Expect(200)
}

func TestTheTestSplitCanBeReplacedUntilItsPhaseOpens(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		x := corpustest.Directed()
		file := fileForInvented(x, true)
		half := x.Test.Select(corpus.Test, func(d int) bool { return d < 6 })
		mustEdit(t, s, file, editWithSplits(t, x, half))
		team := s.Team("Alpha")
		team.Run("course", exampleOfCourse(team, corpus.Dev), "phase", "practice", "confirm", "true")

		expectWords(t, mustEdit(t, s, file, editWithSplits(t, x, x.Test)).Changes, "replaced the test split")
		if documents := storedCourse(t, s).Gold(corpus.Test).Stats.Documents; documents != 12 {
			t.Errorf("test has %d documents", documents)
		}
		team.Get("/api/v1/tasks/course/splits/train").Expect(200)
		s.Clock.Advance(48 * time.Hour)
		expectEditRefused(t, s, file, editWithSplits(t, x, half), "correct its gold")
	})
}

func TestRankByIsFixedByTheFirstRun(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		file, team := course("feedback: scores"), s.Team("Alpha")
		s.Apply(file)
		run := servertest.SampleRun(t, "test", 1)
		team.Get("/api/v1/tasks/course/splits/test/example-run").Expect(200) // fills the caches
		expectWords(t, s.Apply("rank_by: detection\n"+file).Changes, "rank_by to detection")
		team.Upload("course", run).Expect(201).Has(`"measure":"detection"`)
		expectEditRefused(t, s, file, tasks.Edit{}, "rank_by cannot change")
	})
}

func TestCreditAndPublishedResultsChangeAtAnyTime(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		file, team := course("feedback: scores"), s.Team("Alpha")
		s.Apply(file)
		team.Run("course", servertest.SampleRun(t, "test", 1))
		readme := func() string {
			body := team.Get("/api/v1/tasks/course/splits/train").Expect(200).Text()
			archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
			servertest.Check(t, err)
			text, err := fs.ReadFile(archive, "README.txt")
			servertest.Check(t, err)
			return string(text)
		}
		readme()
		team.Get("/tasks/course/leaderboard").Lacks("Winner")

		file = "credit: Thanks-to-all.\npublished: [{system: Winner, f1: 0.641, source: 'A | B, 2017'}]\n" + file
		expectWords(t, s.Apply(file).Changes, "credit\npublished results")
		expectWords(t, []string{readme()}, "Thanks-to-all.")
		team.Get("/tasks/course/leaderboard").Has("Winner")

		settingsForm(s.Organizer()).Send().Expect(303)
		want, err := taskfile.Parse([]byte(file))
		servertest.Check(t, err)
		got, err := s.Tasks.Settings(t.Context(), contest.Operator, "course")
		servertest.Check(t, err)
		if !reflect.DeepEqual(got.Definition, want) {
			t.Errorf("after the form, the task is %+v, want %+v", got.Definition, want)
		}
	})
}

func TestTheFormShowsWhatTheFilesHoldFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		x, organizer := corpustest.Directed(), s.Organizer()
		files := []servertest.File{splitAsUpload(t, x, x.Train), splitAsUpload(t, x, x.Dev)}
		kept, dropped := x.Task.Types[0], x.Task.Types[1]
		preview := organizer.Get("/organize/new-task").Form("/organize/new-task").
			SendFiles(files, "slug", "course", "title", "Course", "phase1_at_once", "on", "show", "new-files").
			Expect(200).Has("Nothing is stored yet", "ChemProt", "are directed", dropped, "Use dev.zip").
			Lacks("Left out")
		preview = preview.Press("Read the files again", "labels", kept).Expect(200).Has("Left out")
		organizer.Get("/tasks/course").Expect(404)
		preview.Press("Create the task", "ticket", "another").Expect(422).Has("Choose them all again")
		preview.Press("Create the task").Expect(200).Has("The task is saved")
		expectTypes(t, s, "course", kept)

		test := []servertest.File{splitAsUpload(t, x, x.Test)}
		preview = settingsForm(organizer).SendFiles(test, "show", "new-files").Expect(200).Has("Use test.zip")
		if !storedCourse(t, s).AwaitsTest() {
			t.Fatal("the preview stored the test split")
		}
		preview.Press("Save").Expect(200)
		organizer.Get("/organize/tasks/course/task.yaml").Has("train: train.zip", "dev: dev.zip", "test: test.zip")
		organizer.Get("/organize/tasks/course/gold").Has("(e2,e1)", "Version 1")
		settingsForm(organizer).SendFiles(files).Expect(422).Has("files of both splits")
	})
}

func TestEveryKindsGoldCanBeCorrected(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		t.Run(x.Task.Name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *servertest.Server) {
				mustEdit(t, s, fileForInvented(x, true), editWithSplits(t, x, x.Test))
				organizer := s.Organizer()
				propose := func(split *corpus.Split) *servertest.Reply {
					files := []servertest.File{splitAsUpload(t, x, split)}
					return organizer.SubmitFiles("/organize/tasks/course/gold/split", files, "split_note", "Fewer")
				}
				propose(x.Test).Expect(422).Has("nothing would change")
				propose(x.Test.Select(corpus.Test, func(d int) bool { return d > 0 })).Expect(303)
				organizer.Get("/organize/tasks/course/gold").Expect(200).Has("Version 2: Fewer", "Removed")
			})
		})
	}
}
