package server_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestUnreadableParametersGetPlainWords(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	organizer := s.Organizer()
	run := runPath(s.Team("Alpha").Run("sample", servertest.SampleRun(t, "test", 1)).ID)
	const board = "/tasks/sample/leaderboard"
	for _, list := range []string{board, board + ".csv", run + "/errors", sampleDesk + "/runs", "/organize/teams"} {
		organizer.Get(list + "?page=abc").Expect(200)
		organizer.Get(list + "?page=99999999999999999999").Expect(200)
	}
	organizer.Get(board + "?page=abc").Has("Alpha")
	organizer.Get(board + "?gold=first").Expect(422).Has(`gold cannot be "first"`)
	organizer.Get(board + ".csv?reverse=maybe").Expect(422).Has(`reverse cannot be "maybe"`)
	for _, query := range []string{"page=abc", "gold=first", "reverse=maybe"} {
		organizer.Get("/api/v1" + board + "?" + query).Expect(422).Lacks("strconv")
	}
}

func TestBrowsersStoreOnlyPublicPages(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	organizer := s.Organizer()
	for _, path := range []string{"/account", "/tasks/sample/leaderboard",
		"/tasks/sample/splits/test?labels=true", "/nowhere"} {
		if got := organizer.Get(path).Header.Get("Cache-Control"); got != "no-store" {
			t.Errorf("%s has Cache-Control %q", path, got)
		}
	}
	if header := s.Visitor().
		Get("/tasks/sample/leaderboard").
		Header; header.Get("Cache-Control") != "private, no-cache" ||
		header.Get("ETag") == "" {
		t.Errorf("a visitor's board has the header %v", header)
	}
}
