package server_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestAReceiptSaysHowTheFileWasRead(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: none"))
		team, rival, organizer := s.Team("Alpha"), s.Team("Beta"), s.Organizer()
		file := "id,gold,pred\n" + corpus.Candidates(builtin.Sample().Test.Documents)[0].ID + ",none,effect\n"
		receipt := team.Run("course", []byte(file))
		if receipt.Reading == nil || receipt.Reading.Layout == "" || receipt.Reading.Prediction != `column "pred"` {
			t.Fatalf("the receipt has %+v", receipt.Reading)
		}
		servertest.Check(t, s.Tasks.Publish(t.Context(), contest.Operator, "course", "main"))
		for _, reader := range []*servertest.Client{team, organizer} {
			reader.Get(runPath(receipt.ID)).Expect(200).Has(receipt.Reading.Layout, `The prediction is column "pred"`)
		}
		for _, path := range []string{"/runs/1", "/api/v1/runs/1", "/api/v1/tasks/course/leaderboard"} {
			rival.Get(path).Expect(200).Lacks(`"pred`, `"reading"`, "was read as")
		}
	})
}

func TestANamedLayoutHoldsForEveryLaterReading(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: errors"))
		team, organizer := s.Team("Alpha"), s.Organizer()
		// Its first line makes this table look like JSON.
		file := append([]byte("{model: svm}\n"), servertest.SampleRun(t, "test", 3)...)
		team.Upload("course", file).Expect(422)
		named := team.Run("course", file, "layout", "table")
		team.Get("/api/v1" + runPath(named.ID) + "/errors").Expect(200).Has(`"total":3`)
		pair := corpus.Candidates(builtin.Sample().Test.Documents)[0]
		servertest.Check(t, s.Tasks.ProposeLabels(t.Context(), contest.Operator, "course", pair.ID+" int", "A fix"))
		servertest.Check(t, s.Tasks.ApplyGold(t.Context(), contest.Operator, "course"))
		servertest.Eventually(
			t,
			"the correction is in force",
			func() bool { return team.Board("course", "").GoldVersion == 2 },
		)
		if again := runAs(team, named.ID); again.Score.Ranking().TP < named.Score.Ranking().TP-1 {
			t.Errorf("under a correction of one pair the run has %+v", again.Score.Ranking())
		}
		files := unzipped(t, organizer.Get("/organize/tasks/course/phases/main/archive").Expect(200))
		if strings.Count(files, `"layout": "table"`) != 1 {
			t.Error("the archive should name the layout of one run")
		}
		expectUnchecked(t, verifiedArchive(t, organizer, "main"))
	})
}
