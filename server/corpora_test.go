package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func publishedRun(t testing.TB, name string) []byte {
	t.Helper()
	dir := os.Getenv("DDIBOARD_TEST_RUNS")
	if dir == "" {
		t.Skip("set DDIBOARD_TEST_RUNS to the folder of published run files to test on them")
	}
	run, err := os.ReadFile(filepath.Join(dir, name))
	servertest.Check(t, err)
	return run
}

func TestRealRunIsRankedAndSurvivesARestart(t *testing.T) {
	t.Parallel()
	run, corpora := publishedRun(t, "complete.txt"), servertest.WithCorpora(t)
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at, corpora)
		team := s.Team("Alpha")
		team.Run("ddi2013", run)
		s.Stop()

		// The corpora are in the database now, so the archives are not needed.
		team = servertest.Start(t, at).As(team.Token)
		if entry := team.Board("ddi2013", "").Entries[0]; entry.Rank != 1 ||
			fmt.Sprintf("%.4f", entry.Score.Ranking().F1) != "0.4303" {
			t.Errorf("the board has %+v", entry)
		}
		team.Get("/tasks/ddi2013/leaderboard").
			Has("0.4303", "FBK-irst", "beside 8 official results, that would have been rank 8")
	})
}

func TestNoRealTaskGivesAwayItsTestGold(t *testing.T) {
	t.Parallel()
	visitor := servertest.Start(t, storetest.SQLite(t), servertest.WithCorpora(t)).Visitor()
	for _, task := range builtin.All() {
		at := "/tasks/" + task.Name
		test, err := task.LoadSplit(t.Context(), builtin.Archives{Dir: os.Getenv("DDIBOARD_CORPORA")}, corpus.Test)
		servertest.Check(t, err)
		visitor.Get(at + "/splits/test?labels=true").Expect(403)
		for _, fileFormat := range format.Writable(task.Task) {
			blind := unzipped(t, visitor.Get(fmt.Sprint(at, "/splits/test?format=", fileFormat)).Expect(200))
			if holdsLabels(blind) ||
				task.Kind == corpus.Entities &&
					(strings.Contains(blind, "<entity") || strings.Contains(blind, "B-drug") ||
						strings.Contains(blind, `"mentions"`)) {
				t.Errorf("the %s test download of %s holds gold", fileFormat, task.Name)
			}
			labelled := unzipped(t, visitor.Get(fmt.Sprint(at, "/splits/train?format=", fileFormat)).Expect(200))
			if task.Kind != corpus.Entities && !holdsLabels(labelled) {
				t.Errorf("the %s train download of %s has no labels that this test would see", fileFormat, task.Name)
			}
			for _, document := range test.Documents {
				if fileFormat == format.XML && strings.Contains(labelled, "/"+document.Name+".xml\n") &&
					strings.Contains(labelled, `<document id="`+document.ID+`"`) {
					t.Errorf("the train download of %s has the test file %s", task.Name, document.Name)
				}
			}
		}
		page := strings.NewReplacer("<mark>", "", "</mark>", "").
			Replace(visitor.Get(at).Has("From the training data").Text())
		for _, sentence := range corpus.Sentences(test.Documents) {
			if len(sentence.Text) > 40 && strings.Contains(page, sentence.Text) {
				t.Errorf("the page of %s shows the test sentence %s", task.Name, sentence.ID)
			}
		}
	}
}
