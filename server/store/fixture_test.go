package store_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// The fixture stands for the databases and backups that people already have. Never
// make it again: if a test on it fails, a migration is missing.
//
// It holds the sample corpus, as the tasks sample and course. Team A's run 1 misses
// one interaction, which a correction that is still being applied takes away. Of
// the trainings of majority and rules on both tasks, one is done, one was under
// way with a stand-in for a checkpoint, and two are waiting.
func fixture(t *testing.T) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", "schema-003.backup"))
	check(t, err)
	return file
}

func TestTheFixtureHasRowsInEveryTable(t *testing.T) {
	if empty := regexp.MustCompile(`(?m)^\{"table":.*\nnull$`).FindString(text(t, fixture(t))); empty != "" {
		t.Errorf("no rows follow %s", empty)
	}
}

func TestEveryTableSurvivesTheWayThroughPostgreSQLAndBack(t *testing.T) {
	var first []byte
	file := fixture(t)
	for _, at := range []store.Location{storetest.SQLite(t), storetest.Postgres(t), storetest.SQLite(t)} {
		check(t, restore(t, at, file))
		if file = backUp(t, at); first == nil {
			first = file
		}
		sameRows(t, file, first)
	}
}

func TestTheFixtureOpensAndItsWorkGoesOn(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		check(t, restore(t, at, fixture(t)))
		s := servertest.Start(t, at, func(config *server.Config) {
			config.Jobs = jobs.Config{Baselines: jobs.Quick, Threads: 1, Beat: 200 * time.Millisecond}
			for _, name := range []string{"majority", "rules"} {
				baseline, err := baselines.Find(name)
				check(t, err)
				config.Registry = append(config.Registry, baseline)
			}
		})
		logIn := func(name string) *servertest.Client {
			login, err := s.Accounts.LogIn(t.Context(), name, servertest.Email(name), servertest.Password)
			check(t, err)
			return s.As(login.Token)
		}
		team, organizer := logIn("Member of Team A"), logIn("Organizer")
		file := team.Get("/api/v1/runs/1/file").Expect(http.StatusOK).Body
		if auth.Digest(file) != "b1971a50ccd7071572e0feabceb3f5a9eab776a0543e112caec758caec40d3ca" {
			t.Error("run 1 has other bytes")
		}

		servertest.Eventually(
			t,
			"the correction is in force",
			func() bool { return organizer.Board("sample", "").GoldVersion == 2 },
		)
		if best := organizer.Board("sample", "").Entries[0]; best.Team != "Team A" || best.Score.Ranking().TP != 37 ||
			best.Score.Ranking().FN != 0 {
			t.Errorf("the board is led by %s with %+v", best.Team, best.Score.Ranking())
		}
		servertest.Eventually(t, "each task has both baselines", func() bool {
			return len(organizer.Board("sample", "").Entries) == 2+2 &&
				len(organizer.Board("course", "").Entries) == 1+2
		})

		// Its enrolment, its acceptance of the terms, its two extra runs and the one that it spent all still count.
		receipt := team.Run("course", file)
		if receipt.ID != 8 || *receipt.Allowance.RunsLeft != 5+2-2 || receipt.Portion != contest.Share {
			t.Errorf(
				"a new run got id %d, %d runs left and a score on %s",
				receipt.ID,
				*receipt.Allowance.RunsLeft,
				receipt.Portion,
			)
		}
		team.Get("/api/v1/tasks/sample").Expect(http.StatusOK).Has("Welcome.")
		organizer.Get("/organize/log").Expect(http.StatusOK).Has("Created task course")
	})
}
