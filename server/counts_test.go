package server_test

import (
	"fmt"
	"io"
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// copyWithoutFile stores a run again for another team, with its scores and counts, and a file that cannot be loaded.
func copyWithoutFile(t *testing.T, s *servertest.Server, id, teamID int64) (copyID int64) {
	t.Helper()
	req, task, err := s.State.ReadTask(t.Context(), contest.Operator, "course")
	servertest.Check(t, err)
	gold := task.Gold("test").ID
	run, err := req.DB.Run(id)
	servertest.Check(t, err)
	scores, err := req.DB.ScoresOfRun(id, gold)
	servertest.Check(t, err)
	scores[0].Counts, err = req.DB.Counts(gold, id)
	servertest.Check(t, err)
	run.ID, run.TeamID = 0, teamID
	servertest.Check(t, s.State.Store.Write(t.Context(), func(tx *store.Tx) error {
		return tx.AddRun(run, store.Packed("damaged"), scores)
	}))
	return run.ID
}

func TestTiesTestsAndTheKitNeedNoUpload(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: scores"))
		best := s.Team("Alpha").Run("course", servertest.SampleRun(t, "test", 0)).ID
		worse := s.Team("Beta").Run("course", servertest.SampleRun(t, "test", 20)).ID
		fileless := copyWithoutFile(t, s, worse, s.TeamID(s.Team("Gamma")))
		s.Organizer().Get(fmt.Sprintf("/api/v1/runs/%d/file", fileless)).Expect(500)

		entries := s.Visitor().Board("course", "").Entries
		if len(entries) != 3 || entries[2].TiedWithLeader == nil || *entries[2].TiedWithLeader {
			t.Errorf("the board is %+v", entries)
		}
		compare := func(id int64) scoring.Comparison {
			result, err := s.Runs.Compare(t.Context(), contest.Viewer{}, best, id)
			servertest.Check(t, err)
			return result.Comparison
		}
		if got, want := compare(fileless), compare(worse); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		kit, err := s.Leaderboard.PaperKit(t.Context(), contest.Operator, "course", "")
		servertest.Check(t, err)
		servertest.Check(t, kit.Write(io.Discard))
	})
}

func TestAnUpgradeGivesStoredRunsTheirCounts(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		restoreOld(t, at, blindBackup)
		s := servertest.Start(t, at)
		req, task, err := s.State.ReadTask(t.Context(), contest.Operator, "course")
		servertest.Check(t, err)
		gold := task.Gold("test").ID
		servertest.Eventually(t, "run 2 has counts", func() bool {
			counts, err := req.DB.Counts(gold, 2)
			servertest.Check(t, err)
			return counts != nil
		})

		// As the migration leaves a score that today's scorer gave.
		servertest.Check(t, s.State.Store.Write(t.Context(), func(tx *store.Tx) error {
			scores, err := tx.ScoresOfRun(2, gold)
			servertest.Check(t, err)
			return tx.SaveScores(2, scores)
		}))
		before, err := req.DB.ScoresOfRun(2, gold)
		servertest.Check(t, err)
		if ids, err := req.DB.UncountedRuns(gold); len(ids) == 0 {
			t.Fatalf("no run lacks its counts (%v)", err)
		}
		servertest.Check(t, s.Runs.ResumeRescoring(t.Context()))
		servertest.Eventually(t, "every run has counts", func() bool {
			ids, err := req.DB.UncountedRuns(gold)
			servertest.Check(t, err)
			return len(ids) == 0
		})
		if after, err := req.DB.ScoresOfRun(2, gold); err != nil || !reflect.DeepEqual(after, before) {
			t.Errorf("counting changed the scores from %+v to %+v (%v)", before, after, err)
		}
	})
}
