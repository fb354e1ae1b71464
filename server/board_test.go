package server_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// places writes a board as "1 Alpha, 2 Beta".
func places(board contest.Leaderboard) string {
	var rows []string
	for _, entry := range board.Entries {
		rows = append(rows, fmt.Sprint(entry.Rank, " ", entry.Team))
	}
	return strings.Join(rows, ", ")
}

func expectPlaces(t *testing.T, board contest.Leaderboard, want string) {
	t.Helper()
	if got := places(board); got != want {
		t.Errorf("the board is %q, want %q", got, want)
	}
}

func TestBoard(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		visitor, alpha, beta, gamma := s.Visitor(), s.Team("Alpha"), s.Team("beta"), s.Team("Gamma")
		visitor.Get("/tasks/sample/leaderboard").Has("No run yet")
		gamma.Run("sample", servertest.SampleRun(t, "test", 1))
		beta.Run("sample", servertest.SampleRun(t, "test", 1))
		beta.Run("sample", servertest.SampleRun(t, "test", 2))

		page := visitor.Get("/tasks/sample/leaderboard?sort=team&cut=type:effect")
		cached := s.Visitor()
		cached.Header.Set("If-None-Match", page.Header.Get("ETag"))
		cached.Get("/tasks/sample/leaderboard?sort=team&cut=type:effect").Expect(304)
		alpha.Run("sample", servertest.SampleRun(t, "test", 20))
		cached.Get("/tasks/sample/leaderboard?sort=team&cut=type:effect").Expect(200).Has("Alpha")

		for query, want := range map[string]string{
			"":                        "1 Gamma, 1 beta, 3 Alpha",
			"runs=all":                "1 Gamma, 1 beta, 3 beta, 4 Alpha",
			"sort=team":               "3 Alpha, 1 beta, 1 Gamma",
			"sort=fn":                 "3 Alpha, 1 Gamma, 1 beta",
			"sort=runs&reverse=true":  "3 Alpha, 1 Gamma, 1 beta",
			"page_size=2&page=2":      "3 Alpha",
			"phase=practice&runs=all": "",
		} {
			if got := places(visitor.Board("sample", query)); got != want {
				t.Errorf("?%s gives %q, want %q", query, got, want)
			}
		}
		visitor.Get("/tasks/sample/leaderboard?sort=password").Expect(422)
		alpha.Get("/tasks/sample/leaderboard").
			Has("rank 3", fmt.Sprintf(`href="/own-row.css?team=%d"`, s.TeamID(alpha)))
		visitor.Get("/tasks/sample/leaderboard").Lacks("Your team", "own-row.css")

		rows,
			err := csv.NewReader(strings.NewReader(strings.TrimPrefix(visitor.Get("/tasks/sample/leaderboard.csv").
			Text(), "\ufeff"))).
			ReadAll()
		servertest.Check(t, err)
		if f1 := slices.Index(
			rows[0],
			"f1",
		); len(rows) != 4 ||
			rows[1][f1] != fmt.Sprint(visitor.Board("sample", "").Entries[0].Score.Ranking().F1) {
			t.Errorf("the export is %q", rows)
		}

		if entries := visitor.Board("sample", "").Entries; !*entries[1].TiedWithLeader || *entries[2].TiedWithLeader {
			t.Error("only the equal run should be marked as tied with the leader")
		}
		visitor.Get("/tasks/sample/leaderboard?runs=all").Has("Cannot be told from the leader")
	})
}

func TestBoardSortsByEveryColumnOfEveryCut(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply(course("feedback: scores"))
	team, random := s.Team("Alpha"), rand.New(rand.NewPCG(1, 1))
	for range 12 {
		lines := strings.Split(string(servertest.SampleRun(t, "test", 0)), "\n")
		for i, line := range lines {
			if fields := strings.Split(line, "|"); len(fields) == 5 && random.IntN(3) == 0 {
				lines[i] = strings.Join(
					fields[:3],
					"|",
				) + []string{"|0|null", "|1|effect", "|1|advise", "|1|int"}[random.IntN(4)]
			}
		}
		team.Run("course", []byte(strings.Join(lines, "\n")))
	}
	board := func(cut scoring.Subset, sort string) *leaderboard.Board {
		b, err := s.Leaderboard.Board(
			t.Context(),
			contest.Viewer{},
			"course",
			leaderboard.Query{Order: leaderboard.Order{AllRuns: true, Subset: cut, Sort: sort}},
		)
		servertest.Check(t, err)
		return b
	}
	for _, cut := range append(board("", "").Subsets, "") {
		for _, column := range board(cut, "").Columns {
			down := func(a, b contest.Entry) int { return cmp.Compare(column.Of(b.Score), column.Of(a.Score)) }
			if entries := board(cut, column.Key).Entries; len(entries) != 12 || !slices.IsSortedFunc(entries, down) {
				t.Errorf("cut %q is not sorted by %s", cut, column.Key)
			}
			if column.Key == "f1" && !slices.IsSortedFunc(board(cut, "").Entries, down) {
				t.Errorf("cut %q is not ranked by its own F1", cut)
			}
		}
	}
}

func TestErrorsAndComparison(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team, rival := s.Team("Alpha"), s.Team("Beta")
		better, worse := team.Run(
			"sample",
			servertest.SampleRun(t, "dev", 1),
			"phase",
			"practice",
		), team.Run(
			"sample",
			servertest.SampleRun(t, "dev", 3),
			"phase",
			"practice",
		)
		errors := runPath(worse.ID) + "/errors"
		team.Get(errors).Expect(200).Has("3 errors", "false negative", `<mark class="e1">`)
		team.Get(errors + "?kind=false-positive").Has("No error fits")
		if lines := strings.Count(team.Get(errors+".csv").Expect(200).Text(), "\n"); lines != 4 {
			t.Errorf("the export has %d lines, want a header and 3", lines)
		}
		rival.Get(errors).Expect(403)

		both := fmt.Sprintf("/compare?a=%d&b=%d", better.ID, worse.ID)
		team.Get(both).Expect(200).Has("A fixes 2", "A breaks 0")
		rival.Get(both).Expect(200).Has("p-value").Lacks("A fixes")
		team.Get(fmt.Sprintf("/compare?a=%d&b=%d", better.ID, team.Run("sample", servertest.SampleRun(t, "test",
			2)).ID)).
			Expect(422)

		rival.Run("sample", servertest.SampleRun(t, "test", 1))
		if page := s.Organizer().
			Get("/organize/tasks/sample/missed").
			Expect(200); strings.Count(
			page.Text(),
			"2 of 2 teams",
		) != 1 {
			t.Error("exactly one pair is missed by both teams")
		}
	})
}

func TestEntitiesTaskUsesTheSamePages(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(strings.Replace(course("feedback: errors"), "classification", "entities", 1))
		team := s.Team("Alpha")
		team.Get("/tasks/course").Has("CoNLL BIO")
		if text := unzipped(
			t,
			team.Get("/tasks/course/splits/test").Expect(200),
		); strings.Contains(text, "<entity") ||
			strings.Contains(text, "<pair") {
			t.Error("the blind download holds mentions")
		}
		example := team.Get("/tasks/course/splits/test/example-run").Expect(200).Body
		all, few := team.Run("course", example), team.Run("course", example[:strings.IndexByte(string(example), '\n')])
		team.Get("/tasks/course/leaderboard").Has("Partial F1")
		team.Get(runPath(all.ID)).Expect(200).Has("Spurious", "What it confuses")
		team.Get(runPath(all.ID)+"/errors").Expect(200).Has("wrong span", `<mark class="gold">`)
		team.Get(fmt.Sprintf("/compare?a=%d&b=%d", all.ID, few.ID)).Expect(200).Has("A fixes")
		if kit := unzipped(
			t,
			s.Organizer().Get("/organize/tasks/course/phases/main/paper-kit").Expect(200),
		); !strings.Contains(
			kit,
			`\toprule`,
		) {
			t.Error("the kit has no table")
		}
	})
}
