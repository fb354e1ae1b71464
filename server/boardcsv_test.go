package server_test

import (
	"net/http"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestABoardsCSVIsMadeOnceForEachChange(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	alpha := s.Team("Alpha")
	alpha.Run("sample", servertest.SampleRun(t, corpus.Test, 1), "name", "First")
	firstByte := func(v contest.Viewer) *byte {
		allRuns := leaderboard.Query{Order: leaderboard.Order{AllRuns: true}}
		file, err := s.Leaderboard.CSV(t.Context(), v, "sample", allRuns)
		servertest.Check(t, err)
		return &file.Data[0]
	}
	if visitors, members := firstByte(contest.Viewer{}), firstByte(s.Viewer(alpha)); visitors != members {
		t.Error("the CSV was made again for a viewer who may see the same")
	}

	const path = "/tasks/sample/leaderboard.csv?runs=all"
	alpha.Run("sample", servertest.SampleRun(t, corpus.Test, 2), "name", "Second")
	s.Visitor().Get(path).Has("Alpha,team,First", "Alpha,team,Second")
	alpha.Get("/team").Form("/team/edit").Send("name", "=Omega").Expect(http.StatusSeeOther)
	s.Visitor().Get(path).Has("'=Omega,team,First").Lacks("Alpha")
	s.Visitor().Get("/tasks/sample/leaderboard.csv").Has("First").Lacks("Second")
}
