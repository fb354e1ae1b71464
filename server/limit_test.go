package server_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestAFileTooLargeIsToldOneLimit(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	team, large := s.Team("Alpha"), make([]byte, 50_000_000)
	const words = "file is larger than 8 MiB, which is this task"
	team.Get("/tasks/sample/upload").Has("Up to 8 MiB")
	team.Get("/api/v1/tasks/sample").Has(`"max_run_bytes":8388608`)
	// Past the limit on the file, on the API's form, and on the page's.
	for _, size := range []int{runfile.LeastBytes + 1, 10_000_000, len(large)} {
		for _, path := range []string{"/tasks/sample/upload", "/api/v1/tasks/sample/checks",
			"/api/v1/tasks/sample/runs"} {
			team.SubmitFiles(path, asRunFile(large[:size])).Expect(413).Has(words)
		}
	}
	upload := contest.Upload{FileName: "run.txt", File: large}
	_, err := client.New(client.Server(s.URL)).Check(t.Context(), "sample", upload)
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the client says %v", err)
	}
	_, err = s.Runs.Check(t.Context(), contest.Viewer{}, "sample", upload)
	if refusal := state.Explain(err).Refusal; refusal == nil || !strings.Contains(refusal.Error(), words) {
		t.Errorf("the reader says %v", refusal)
	}
}
