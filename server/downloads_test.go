package server_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// damageDocuments makes it an error to read a task's split from this position on.
func damageDocuments(t *testing.T, at store.Location, task, split string, from int) {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+filepath.Join(at.DataDir, "ddiboard.db")+"?_pragma=busy_timeout(10000)")
	servertest.Check(t, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE documents SET data = x'00' WHERE position >= ? AND gold_id IN (
		SELECT golds.id FROM golds JOIN tasks ON tasks.id = task_id WHERE slug = ? AND split = ?)`, from, task, split)
	servertest.Check(t, err)
}

func TestADownloadIsMadeOnceAndServedInRanges(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	s := servertest.Start(t, at)
	const split = "/tasks/sample/splits/test"
	first := map[string]*servertest.Reply{}
	for _, path := range []string{split, split + "?format=tsv", split + "/example-run"} {
		first[path] = s.Visitor().Get(path).Expect(200)
	}
	damageDocuments(t, at, "sample", corpus.Test, 0)
	s.Visitor().Get(split + "?format=jsonl").Expect(500)
	damageDocuments(t, at, "sample", corpus.Dev, 1)
	s.Visitor().Get("/tasks/sample/splits/dev/example-run").Expect(500)

	for page, whole := range first {
		for _, path := range []string{page, "/api/v1" + page} {
			client := s.Visitor()
			again := client.Get(path).Expect(200)
			length := again.Header.Get("Content-Length")
			if !bytes.Equal(again.Body, whole.Body) || length != strconv.Itoa(len(whole.Body)) {
				t.Errorf("%s differs the second time, or lacks its length", path)
			}
			client.Header.Set("Range", "bytes=100-")
			client.Header.Set("If-Range", whole.Header.Get("ETag"))
			if !bytes.Equal(client.Get(path).Expect(206).Body, whole.Body[100:]) {
				t.Errorf("%s does not resume", path)
			}
			client.Header.Set("If-None-Match", whole.Header.Get("ETag"))
			client.Get(path).Expect(304)
		}
	}
}

func TestAKeptDownloadIsNeverStaleOrForbidden(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: scores"))
		organizer, visitor := s.Organizer(), s.Visitor()
		const blind = "/tasks/course/splits/test?format=jsonl"
		const gold = blind + "&labels=true"
		before := organizer.Get(gold).Expect(200)
		visitor.Header.Set("If-None-Match", before.Header.Get("ETag"))
		visitor.Get(gold).Expect(403)
		if strings.Contains(unzipped(t, visitor.Get(blind).Expect(200)), `"label":`) {
			t.Error("the blind split has labels once the gold was downloaded")
		}

		test := builtin.Sample().Test
		negative := corpus.Candidates(test.Documents)[slices.Index(test.PairLabels(), corpus.None)]
		organizer.Submit(courseDesk+"/gold/labels", "labels", negative.ID+" int", "note", "A miss").Expect(303)
		organizer.Get(courseDesk + "/gold").Form(courseDesk + "/gold/apply").Send().Expect(303)
		servertest.Eventually(t, "the correction is in force", func() bool {
			return visitor.Board("course", "").GoldVersion == 2
		})
		count := func(r *servertest.Reply) int { return strings.Count(unzipped(t, r), `"label":"int"`) }
		if after := organizer.Get(gold).Expect(200); count(after) != count(before)+1 {
			t.Errorf("the gold has %d of int after the correction, and had %d", count(after), count(before))
		}

		s.Apply("draft: true\n" + course("feedback: scores"))
		visitor.Get(blind).Expect(404)
	})
}

func TestAKeptDownloadFollowsItsCredit(t *testing.T) {
	t.Parallel()
	s, x := servertest.Start(t, storetest.SQLite(t)), corpustest.DocumentRelations()
	hostInvented(t, s, x, x.Test)
	organizer := s.Organizer()
	for _, credit := range []string{"By the first authors", "By the second authors"} {
		settingsForm(organizer).Send("credit", credit).Expect(303)
		if !strings.Contains(unzipped(t, organizer.Get("/tasks/course/splits/train").Expect(200)), credit) {
			t.Errorf("the download lacks %q", credit)
		}
	}
}

func TestAStoredSplitDownloadsAsItWouldFromMemory(t *testing.T) {
	t.Parallel()
	for _, x := range corpustest.AllInvented() {
		s := servertest.Start(t, storetest.SQLite(t))
		hostInvented(t, s, x, x.Test)
		task, err := s.Tasks.Get(t.Context(), contest.Operator, "course")
		servertest.Check(t, err)
		organizer := s.Organizer()
		example := runOf(t, x, scoring.ExampleAnswers(x.Task, x.Test.Blind(x.Task)))
		if !bytes.Equal(organizer.Get("/tasks/course/splits/test/example-run").Expect(200).Body, example) {
			t.Errorf("the example run of a %s task differs", task.Kind)
		}
		for _, name := range format.Writable(task.Spec) {
			for split, want := range map[string][]byte{
				corpus.Train: corpustest.LabelledZip(task.Spec, name, x.Train, x.Dev),
				corpus.Test:  corpustest.BlindZip(task.Spec, name, x.Test),
			} {
				path := fmt.Sprintf("/tasks/course/splits/%s?format=%s", split, name)
				if !bytes.Equal(organizer.Get(path).Expect(200).Body, want) {
					t.Errorf("%s of a %s task differs", path, task.Kind)
				}
			}
		}
	}
}

func TestATasksPagesReadNoSplitButTheStartOfTrain(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	s := servertest.Start(t, at)
	// No sentence is short enough for an example, so only the bound ends the search.
	train := &corpus.Split{Name: corpus.Train}
	x := corpustest.Directed()
	for d := range 60 {
		doc := corpus.Document{ID: fmt.Sprint("d", d), Text: strings.Repeat("x", 1000)}
		for i := range 1000 {
			doc.Bounds = append(doc.Bounds, corpus.SentenceBounds{
				ID: fmt.Sprint(doc.ID, ".s", i), Span: corpus.Span{Start: i, End: i + 1},
			})
		}
		train.Add(doc, nil)
	}
	x.Train = train
	hostInvented(t, s, x, x.Test)
	team := s.Team("Alpha")
	damageDocuments(t, at, "course", corpus.Train, 55)
	damageDocuments(t, at, "course", corpus.Dev, 0)
	damageDocuments(t, at, "course", corpus.Test, 0)
	const page = "/tasks/course"
	for _, path := range []string{"/", page, "/api/v1" + page, page + "/upload", page + "/baselines"} {
		team.Get(path).Expect(200)
	}
}
