package server_test

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// onStoredTasks runs a test on a backup of schema 3, which has no digests of files. Never make it again.
//
// Each corpus of own-tasks.txtar is in two tasks: NAME, in which Alpha has a run, and NAME-idle.
// In na the label NA became a type, and in other the label Other. In twice a mention is annotated
// twice. In ordered the positive pairs come first, with ids of their own, and positives lists hardly
// any others. The gold of other was released and withdrawn.
func onStoredTasks(t *testing.T, test func(*testing.T, *servertest.Server)) {
	t.Parallel()
	backup, err := os.ReadFile("testdata/own-tasks.backup")
	servertest.Check(t, err)
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		_, err := store.Restore(t.Context(), at, bytes.NewReader(backup))
		servertest.Check(t, err)
		test(t, servertest.Start(t, at))
	})
}

// storedCorpus returns the files of a corpus, with texts replaced in its test split.
func storedCorpus(t *testing.T, name string, replacements ...string) *tasks.CorpusFiles {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/own-tasks.txtar")
	servertest.Check(t, err)
	files := &tasks.CorpusFiles{}
	for _, file := range archive.Files {
		switch folder, base := path.Split(file.Name); folder {
		case name + "/train/":
			files.Train.Files = append(files.Train.Files, importer.File{Name: "train/" + base, Content: file.Data})
		case name + "/test/":
			content := strings.NewReplacer(replacements...).Replace(string(file.Data))
			files.Test.Files = append(files.Test.Files, importer.File{Name: "test/" + base, Content: []byte(content)})
		}
	}
	return files
}

func storedTaskFile(slug string) string {
	const file = "slug: %s\ntitle: %[1]s\nkind: classification\ncorpus: {train: %[2]s/train, test: %[2]s/test}\n" +
		"phases: [{slug: main, feedback: scores}]\n"
	return fmt.Sprintf(file, slug, strings.TrimSuffix(slug, "-idle"))
}

// testGold is a task's labelled test download.
func testGold(t *testing.T, organizer *servertest.Client, slug string) string {
	t.Helper()
	return unzipped(t, organizer.Get("/api/v1/tasks/"+slug+"/splits/test?format=jsonl&labels=true").Expect(200))
}

func storedOrganizer(t *testing.T, s *servertest.Server) *servertest.Client {
	t.Helper()
	login, err := s.Accounts.LogIn(t.Context(), "test", servertest.Email("Organizer"), servertest.Password)
	servertest.Check(t, err)
	return s.As(login.Token)
}

func TestAnUnchangedTaskFileKeepsAStoredCorpus(t *testing.T) {
	onStoredTasks(t, func(t *testing.T, s *servertest.Server) {
		organizer := storedOrganizer(t, s)
		for _, name := range []string{"na", "twice", "other", "ordered", "positives"} {
			for _, slug := range []string{name, name + "-idle"} {
				before := testGold(t, organizer, slug)
				applied, err := editTask(t, s, storedTaskFile(slug), tasks.Edit{Files: storedCorpus(t, name)})
				if err != nil || len(applied.Changes) > 0 || testGold(t, organizer, slug) != before {
					t.Errorf("%s: changes %q, error %v", slug, applied.Changes, err)
				}
				// Only of ordered does the importer still make the same mentions and labels.
				if doubted := applied.Kept != ""; doubted != (name != "ordered") {
					t.Errorf("%s: the note is %q", slug, applied.Kept)
				}
			}
		}
		expectTypes(t, s, "na", "NA", "effect")
		expectTypes(t, s, "other-idle", "Other", "effect")

		// The doubt is told until the organizer settles it, and from then on any change is seen.
		files := storedCorpus(t, "other")
		for _, step := range []struct{ keep, doubted bool }{{false, true}, {true, false}, {false, false}} {
			files.Keep = step.keep
			applied, err := editTask(t, s, "description: New.\n"+storedTaskFile("other"), tasks.Edit{Files: files})
			if err != nil || (applied.Kept != "") != step.doubted {
				t.Errorf("%+v: note %q, error %v", step, applied.Kept, err)
			}
		}
		_, err := editTask(t, s, storedTaskFile("other"), tasks.Edit{Files: storedCorpus(t, "other", "effect", "none")})
		expectWords(t, []string{fmt.Sprint(err)}, "it has runs")
	})
}

func TestChangedFilesAreNotIgnored(t *testing.T) {
	onStoredTasks(t, func(t *testing.T, s *servertest.Server) {
		for _, change := range [][]string{{"spares", "avoids"}, {"effect", "advise"}} {
			edit := tasks.Edit{Files: storedCorpus(t, "ordered", change...), DryRun: true}
			_, err := editTask(t, s, storedTaskFile("ordered"), edit)
			expectWords(t, []string{fmt.Sprint(err)}, "it has runs")
			applied, err := editTask(t, s, storedTaskFile("ordered-idle"), edit)
			servertest.Check(t, err)
			expectWords(t, applied.Changes, "the corpus's documents")
		}

		edit := tasks.Edit{Files: storedCorpus(t, "other")}
		_, err := editTask(t, s, "none: Other\n"+storedTaskFile("other"), edit)
		expectWords(t, []string{fmt.Sprint(err)}, "has runs")
		_, err = editTask(t, s, "none: Other\n"+storedTaskFile("other-idle"), edit)
		servertest.Check(t, err)
		expectTypes(t, s, "other-idle", "effect")
	})
}

func TestATaskWithNoRunsCanBeImportedAnew(t *testing.T) {
	onStoredTasks(t, func(t *testing.T, s *servertest.Server) {
		files := storedCorpus(t, "na")
		files.Keep = true
		_, err := editTask(t, s, storedTaskFile("na-idle"), tasks.Edit{Files: files})
		servertest.Check(t, err)
		expectTypes(t, s, "na-idle", "NA", "effect")
		files.Keep, files.Reimport = false, true
		_, err = editTask(t, s, storedTaskFile("na-idle"), tasks.Edit{Files: files})
		servertest.Check(t, err)
		expectTypes(t, s, "na-idle", "effect")

		resaved := tasks.Edit{Files: storedCorpus(t, "na", "\n", "\r\n")}
		applied, err := editTask(t, s, storedTaskFile("na-idle"), resaved)
		servertest.Check(t, err)
		expectWords(t, []string{applied.Kept}, "give the same documents")

		files = storedCorpus(t, "ordered")
		files.Reimport = true
		applied, err = editTask(t, s, storedTaskFile("ordered"), tasks.Edit{Files: files})
		servertest.Check(t, err)
		expectWords(t, []string{applied.Kept}, "has runs, so it keeps")
	})
}

func TestAWithdrawnReleaseIsKnownInAStoredTask(t *testing.T) {
	onStoredTasks(t, func(t *testing.T, s *servertest.Server) {
		for slug, released := range map[string]bool{"other": true, "twice": false} {
			blind := strings.Replace(storedTaskFile(slug), "}]", "}, {slug: final}]", 1)
			if told := strings.Join(
				s.Apply(blind).Consequences,
				" ",
			); strings.Contains(
				told,
				"was released",
			) != released {
				t.Errorf("%s: the consequences are %q", slug, told)
			}
		}
	})
}

func TestNoneAndLabelsInTheForm(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		own := storedCorpus(t, "other")
		files := []servertest.File{
			{Field: corpus.Train, Name: "train.jsonl", Content: own.Train.Files[0].Content},
			{Field: corpus.Test, Name: "test.jsonl", Content: own.Test.Files[0].Content},
		}
		organizer := s.Organizer()
		form := organizer.Get("/organize/new-task").Form("/organize/new-task")
		fields := []string{"slug", "course", "title", "Course", "phase1_at_once", "on"}
		form.Send(append(fields, "corpus", "sample", "labels", "effect")...).
			Expect(422).
			Has("built-in corpus keeps its labels")
		form.SendFiles(files, fields...).Expect(422).
			Has("If the word means that there is no relation", "Use train.jsonl", "Use test.jsonl")
		form.SendFiles(files, append(fields, "none", `Other, "no, never",`)...).Expect(200)
		expectTypes(t, s, "course", "effect")
		organizer.Get("/organize/tasks/course/task.yaml").Has("none: [Other, 'no, never']")
		settingsForm(organizer).Send("title", "Same corpus").Expect(303)

		asType := []string{"none", "", "labels", "effect, Other"}
		settingsForm(organizer).Send(asType...).Expect(422).Has("needs a new import")
		settingsForm(organizer).SendFiles(files, asType...).Expect(200)
		expectTypes(t, s, "course", "Other", "effect")
		organizer.Get("/organize/log").Has("none to [], from [Other, no, never]", "labels to [Other, effect], from []")
	})
}

func expectTypes(t *testing.T, s *servertest.Server, slug string, want ...string) {
	t.Helper()
	task, err := s.Tasks.Get(t.Context(), contest.Operator, slug)
	servertest.Check(t, err)
	if !slices.Equal(task.Types, want) {
		t.Errorf("%s has the types %q, want %q", slug, task.Types, want)
	}
}

func TestAStoredTaskThatGivesAnswersAway(t *testing.T) {
	onStoredTasks(t, func(t *testing.T, s *servertest.Server) {
		const warning = "may give answers away"
		organizer, visitor := storedOrganizer(t, s), s.Visitor()
		blind := func(slug string) string {
			return unzipped(t, visitor.Get("/tasks/"+slug+"/splits/test?format=jsonl").Expect(200))
		}
		organizer.Get("/organize/tasks/ordered").
			Has(warning, `such as "R7"`, "come all first", "keeps its pairs and their ids")
		organizer.Get("/organize/tasks/positives").Has(warning, "8 of the 9 listed pairs are related")
		organizer.Get("/organize/tasks/other").Lacks(warning)
		visitor.Get("/tasks/ordered").Lacks(warning, "new ids")
		if !strings.Contains(blind("ordered"), `"R7"`) || strings.Count(blind("positives"), `"e1"`) != 9 {
			t.Error("a task with runs lost its pairs or their ids")
		}

		// The two corpora differ only in what their files list, and in which order.
		for _, slug := range []string{"ordered-idle", "positives-idle"} {
			if download := blind(slug); strings.Contains(download, `"R7"`) || strings.Count(download, `"e1"`) != 8*3 {
				t.Errorf("%s was not mended:\n%s", slug, download)
			}
			if positives := strings.Count(testGold(t, organizer, slug), `"effect"}`); positives != 8 {
				t.Errorf("%s has %d positives", slug, positives)
			}
			organizer.Get("/organize/tasks/" + slug).Has("a new order and new ids").Lacks(warning)
			visitor.Get("/tasks/" + slug).Has("download its splits again").Lacks("answers away")
		}
		visitor.Get("/tasks/other-idle").Lacks("download its splits again")

		servertest.Check(t, s.Tasks.MendGiveaways(t.Context()))
		if mended := strings.Count(organizer.Get("/organize/log").Text(), "Gave the pairs of"); mended != 2 {
			t.Errorf("the log has %d mended tasks", mended)
		}
	})
}
