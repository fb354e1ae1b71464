package runs_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
)

// disguised predicts what a run of the sample does, as a table of the positives alone, in the opposite order.
func disguised(run []byte) []byte {
	table := []byte("pair_id,prediction\n")
	pairs := corpus.Candidates(builtin.Sample().Test.Documents)
	for i, line := range slices.Backward(strings.Fields(string(run))) {
		if fields := strings.Split(line, "|"); fields[3] == "1" {
			table = fmt.Appendf(table, "%s,%s\n", pairs[i].ID, fields[4])
		}
	}
	return table
}

func (c *class) expectMatches(want ...string) {
	c.t.Helper()
	var got []string
	for _, match := range c.review().SamePredictions {
		got = append(got, match.InWords())
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("the runs with the same predictions are %q, want %q", got, want)
	}
}

func TestTheSamePredictionsAreFlaggedToOrganizersAlone(t *testing.T) {
	inClass(t, []string{"feedback: scores"}, func(t *testing.T, c *class) {
		c.send(c.alpha, 3)
		c.alpha.Run("course", disguised(c.file(3)))
		c.send(c.gamma, 4)
		c.expectMatches()
		c.beta.Upload("course", disguised(c.file(3))).Expect(201).Lacks("same_predictions")
		c.beta.Post("/api/v1/runs/4/withdrawal", "{}").Expect(204)
		c.expectMatches("run 1 of Alpha, run 2 of Alpha, run 4 of Beta")
		if match := c.run(c.lecturer, 1).SamePredictions; match.InWords() != "run 4 of Beta" || match.Perfect {
			t.Errorf("run 1 has the predictions of %+v", match)
		}
		c.lecturer.Get("/runs/4").Has("This run has the same predictions as", "run 2</a> of Alpha")
		c.lecturer.Get("/runs/3").Lacks("same predictions")
		c.lecturer.Get(desk + "/runs").Has(">same predictions<")
		c.lecturer.Get(desk).Has("Runs with the same predictions", "run 4</a> of Beta")

		for _, viewer := range []*servertest.Client{c.alpha, c.beta, c.Visitor()} {
			for _, path := range []string{
				"/runs/1", "/runs/4", "/tasks/course/runs", "/tasks/course/leaderboard?runs=all", "/compare?a=1&b=2",
				"/api/v1/runs/1", "/api/v1/runs/4", "/api/v1/tasks/course/runs", "/api/v1/tasks/course/review",
			} {
				viewer.Get(path).Lacks("same predictions", "same_predictions", "the same as")
			}
		}
	})
}

func TestWhatAnyoneCouldSendIsNotFlagged(t *testing.T) {
	inClass(t, nil, func(t *testing.T, c *class) {
		example := c.alpha.Get("/api/v1/tasks/course/splits/test/example-run").Expect(200).Body
		empty := c.file(bytes.Count(c.file(0), []byte("|1|")))
		for _, team := range []*servertest.Client{c.alpha, c.beta} {
			team.Run("course", example)
			team.Run("course", empty)
			team.Run("course", disguised(example))
			team.Run("course", builtin.SampleRun())
			c.send(team, 5)
		}
		c.expectMatches("run 5 of Alpha, run 10 of Beta")

		req, task, err := c.State.ReadTask(t.Context(), contest.Operator, "course")
		servertest.Check(t, err)
		scored, err := scores.New(c.State).ScoreFile(req, task, nil, disguised(c.file(5)), "")
		servertest.Check(t, err)
		defer scored.Close()
		servertest.Check(t, c.State.Store.Write(t.Context(), func(tx *store.Tx) error {
			_, err := scored.Add(tx, task, nil, contest.Run{Baseline: "svm", CreatedAt: req.Now})
			return err
		}))
		c.expectMatches()
	})
}

func TestPerfectRunsAreFlaggedAsHavingToAgree(t *testing.T) {
	inClass(t, nil, func(_ *testing.T, c *class) {
		c.send(c.alpha, 0)
		c.send(c.beta, 0)
		c.lecturer.Get("/runs/1").Has("They have a perfect score, so they had to agree.")
	})
}

func TestFlagsFollowACorrectionOfTheGold(t *testing.T) {
	inClass(t, nil, func(t *testing.T, c *class) {
		example := c.alpha.Get("/api/v1/tasks/course/splits/test/example-run").Body
		c.alpha.Run("course", example)
		c.send(c.alpha, 0)
		c.beta.Run("course", example)
		first := corpus.Candidates(builtin.Sample().Test.Documents)[0].ID
		c.lecturer.Submit(desk+"/gold/labels", "labels", first+" int", "note", "A fix").Expect(303)
		c.send(c.beta, 0)
		servertest.Check(t, c.Tasks.ApplyGold(t.Context(), contest.Operator, "course"))
		servertest.Eventually(t, "the correction is in force", func() bool {
			return c.lecturer.Board("course", "").GoldVersion == 2
		})
		c.send(c.gamma, 0)
		c.expectMatches("run 2 of Alpha, run 4 of Beta, run 5 of Gamma")
		if c.review().SamePredictions[0].Perfect {
			t.Error("the runs are called perfect under the corrected gold")
		}
	})
}

func TestTheExampleOfAnEarlierGoldIsNotFlagged(t *testing.T) {
	runs := []*contest.ScoredRun{
		{Run: contest.Run{ID: 1, TeamID: 1}, Predictions: "a"},
		{Run: contest.Run{ID: 2, TeamID: 2}, Predictions: "a"},
		{Run: contest.Run{ID: 3, TeamID: 3}, Predictions: "a"},
	}
	if all := new(contest.Catalog).FindMatches(runs, map[int64]bool{1: true}).All(); len(all) > 0 {
		t.Errorf("flagged %+v", all)
	}
}

func TestRunsThatWereStoredWithoutADigestAreCompared(t *testing.T) {
	inClass(t, nil, func(t *testing.T, c *class) {
		c.send(c.alpha, 3)
		c.beta.Run("course", disguised(c.file(3)))
		servertest.Check(t, c.State.Store.Write(t.Context(), func(tx *store.Tx) error {
			req, task, err := c.State.ReadTask(t.Context(), contest.Operator, "course")
			servertest.Check(t, err)
			for _, id := range []int64{1, 2} {
				rows, err := tx.Scores(task.Gold(corpus.Test).ID, contest.Whole, []int64{id})
				servertest.Check(t, err)
				rows[0].Predictions = ""
				rows[0].Counts, err = req.DB.Counts(rows[0].GoldID, id)
				servertest.Check(t, err)
				servertest.Check(t, tx.SaveScores(id, rows))
			}
			return nil
		}))
		c.lecturer.Get(desk).Has("Still to be compared: 2 older runs")
		c.expectMatches()
		servertest.Check(t, c.Runs.ResumeRescoring(t.Context()))
		servertest.Eventually(t, "the runs are compared", func() bool { return c.review().Uncompared == 0 })
		c.expectMatches("run 1 of Alpha, run 2 of Beta")
	})
}
