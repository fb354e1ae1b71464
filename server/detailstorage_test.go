package server_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestDetailsThatComeLaterCountTowardsTheDaysRoom(t *testing.T) {
	t.Parallel()
	s := startBounded(t, storetest.SQLite(t))
	team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
	viewer, run := s.Viewer(team), team.Run("sample", file)
	long := contest.Details{Description: strings.Repeat("𝔵", 10_000)}
	edit := func(d contest.Details) error { return s.Runs.Edit(t.Context(), viewer, run.ID, d.AsChange(), "") }
	repeat := func(d contest.Details) error {
		_, err := s.Runs.Submit(t.Context(), viewer, "sample", contest.Upload{File: file, Details: d})
		return err
	}
	// Beside the run, 1 MiB has room for 26 descriptions of 40,000 bytes.
	for range 13 {
		for _, describe := range []func(contest.Details) error{edit, repeat} {
			servertest.Check(t, describe(long))
			servertest.Check(t, describe(long)) // the same again is free
			servertest.Check(t, edit(contest.Details{}))
		}
	}
	for name, err := range map[string]error{"an edit": edit(long), "a repeat": repeat(long)} {
		if err == nil || state.Explain(err).Code != contest.NoQuota {
			t.Errorf("%s past the bound gave %v", name, err)
		}
	}
	servertest.Check(t, repeat(contest.Details{}))
}
