package server_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
)

const copiedRunFlaws = 20

// runWithATable has copiedRunFlaws, and comments that make it large enough to be stored with its table.
func runWithATable(t *testing.T) []byte {
	t.Helper()
	comments := strings.Repeat("# "+strings.Repeat("x", 1000)+"\n", 1100)
	return append(servertest.SampleRun(t, "test", copiedRunFlaws), comments...)
}

// copyRun stores the sample's run with copiedRunFlaws again, for a new team, after change has had its file and table.
func copyRun(
	t *testing.T, s *servertest.Server, id int64, team string, change func(*store.Packed, *store.RunTable),
) int64 {
	t.Helper()
	teamID := s.TeamID(s.Team(team))
	req, task, err := s.State.ReadTask(t.Context(), contest.Operator, "course")
	servertest.Check(t, err)
	gold := task.Gold("test").ID
	run, err := req.DB.Run(id)
	servertest.Check(t, err)
	scores, err := req.DB.ScoresOfRun(id, gold)
	servertest.Check(t, err)
	scores[0].Counts, err = req.DB.Counts(gold, id)
	servertest.Check(t, err)
	for n := range 2 {
		piece, err := req.DB.RunTablePiece(gold, id, n)
		if piece == nil {
			t.Fatalf("run %d was stored without piece %d of its table (%v)", id, n, err)
		}
		scores[0].Table = append(scores[0].Table, piece)
	}
	file := store.Pack(servertest.SampleRun(t, "test", copiedRunFlaws))
	change(&file, &scores[0].Table)
	run.ID, run.TeamID = 0, teamID
	servertest.Check(t, s.State.Store.Write(t.Context(), func(tx *store.Tx) error {
		return tx.AddRun(run, file, scores)
	}))
	return run.ID
}

func TestARunIsAnalysedFromItsTableOrElseItsFile(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: errors"))
		other := s.Team("Alpha").Run("course", servertest.SampleRun(t, "test", 5)).ID
		run := s.Team("Beta").Run("course", runWithATable(t)).ID
		fileless := copyRun(t, s, run, "Gamma", func(file *store.Packed, _ *store.RunTable) { *file = []byte("lost") })
		tableless := copyRun(t, s, run, "Delta", func(_ *store.Packed, table *store.RunTable) { *table = nil })
		organizer := s.Organizer()
		changes := func(id int64) contest.Comparison {
			compared := organizer.Get(fmt.Sprintf("/api/v1/compare?a=%d&b=%d", id, other)).Expect(200)
			return servertest.Decode[contest.Comparison](compared)
		}
		want := changes(run).Changes
		if len(want.Broken) < 2 {
			t.Fatalf("the changes are %+v", want)
		}
		for _, id := range []int64{fileless, tableless} {
			for _, path := range []string{
				"/api/v1/runs/%d/breakdown", "/api/v1/runs/%d/errors", "/api/v1/runs/%d/errors?word=the",
				"/runs/%d/errors.csv",
			} {
				got := organizer.Get(fmt.Sprintf(path, id)).Expect(200).Text()
				if got != organizer.Get(fmt.Sprintf(path, run)).Expect(200).Text() {
					t.Errorf("%s differs: %.300s", fmt.Sprintf(path, id), got)
				}
			}
			if got := changes(id).Changes; !reflect.DeepEqual(got, want) {
				t.Errorf("run %d has the changes %+v", id, got)
			}
			s.Visitor().Get(fmt.Sprintf("/runs/%d", id)).Expect(200)
		}
		items, _, err := s.Leaderboard.HardItems(t.Context(), contest.Operator, "course", "", 1)
		if err != nil || len(items) == 0 || items[0].Runs != 4 {
			t.Errorf("nearly all miss %+v (%v)", items, err)
		}
	})
}

func TestErrorsThatCannotAllBeReadAreNoDownload(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: errors"))
		run := s.Team("Alpha").Run("course", runWithATable(t)).ID
		damaged := copyRun(t, s, run, "Beta", func(_ *store.Packed, table *store.RunTable) {
			(*table)[1] = store.Pack([]byte("damaged"))
		})
		organizer := s.Organizer()
		text := organizer.Get(fmt.Sprintf("/runs/%d/errors.csv", damaged)).Expect(500).Text()
		if strings.Contains(text, "kind,id") {
			t.Errorf("a part of the file was sent: %.300s", text)
		}
		organizer.Get(fmt.Sprintf("/api/v1/compare?a=%d&b=%d", damaged, run)).Expect(500)
	})
}
