package server_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

func pathOf(before string, id int64, after string) string { return fmt.Sprint(before, id, after) }

func runPath(id int64) string { return pathOf("/runs/", id, "") }

// course is a task file with one phase, main, on the sample's test split.
func course(phase ...string) string {
	return "slug: course\ntitle: Course\nkind: classification\ncorpus: sample\nphases:\n  - slug: main\n    " +
		"" + strings.Join(
		phase,
		"\n    ",
	)
}

// distinct makes other bytes of the same run.
func distinct(run []byte, n int) []byte {
	return append(bytes.Clone(run), bytes.Repeat([]byte("\n"), n)...)
}

func TestUploadIsScoredAndKept(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team := s.Team("Alpha")
		file := bytes.ReplaceAll(servertest.SampleRun(t, "test", 2), []byte("\n"), []byte("\r\n"))
		receipt := team.Run("sample", file, "name", "first", "pretrained", "BioBERT")
		interactions := builtin.Sample().Test.Stats().Interactions
		if got, want := receipt.Score.Ranking(), scoring.NewMeasures(
			interactions-2,
			0,
			2,
		); got != want ||
			receipt.CountedRunID != receipt.ID {
			t.Errorf("scored %+v, want %+v; run %d counts", got, want, receipt.CountedRunID)
		}
		if kept := team.Get("/api/v1" + runPath(receipt.ID) + "/file").Expect(200).Body; !bytes.Equal(kept, file) {
			t.Error("the file came back changed")
		}

		refused := team.Upload("sample", append([]byte("d99.s0|d99.s0.e0|d99.s0.e1|1|effect\n"), file...)).Expect(422)
		if problem := servertest.Decode[wire.Problem](
			refused,
		); problem.Problems[0].Line != 1 ||
			refused.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("refused with %+v", problem)
		}
		team.Upload("sample", make([]byte, runfile.LeastBytes+1)).Expect(413)
		team.Upload("sample", file, "phase", "nowhere").Expect(404)
		s.Visitor().Upload("sample", file).Expect(401)
		s.Visitor().
			SubmitFiles("/api/v1/tasks/sample/checks", []servertest.File{{Field: "file", Name: "run.txt",
				Content: file}}).
			Expect(200).
			Has(`"notices":[]`).
			Lacks("score")

		repeat := servertest.Decode[contest.Receipt](team.Upload("sample", file).Expect(200))
		if repeat.ID != receipt.ID || repeat.Name != "first" || *repeat.Allowance.RunsLeft != 9 {
			t.Errorf("a repeat gave run %d %q, with %d runs left", repeat.ID, repeat.Name, *repeat.Allowance.RunsLeft)
		}
		if list := servertest.Decode[wire.RunList](team.Get("/api/v1/tasks/sample/runs")); list.Total != 1 {
			t.Errorf("%d runs are stored, want 1", list.Total)
		}
	})
}

func TestUploadPageChecksFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 2)
		send := func(content []byte) *servertest.Reply {
			return team.SubmitFiles(
				"/tasks/sample/upload",
				[]servertest.File{{Field: "file", Name: "mine.txt", Content: content}},
				"phase",
				"open",
				"do",
				"check",
			)
		}
		send(
			append([]byte("d99.s0|d99.s0.e0|d99.s0.e1|1|effect\n"), file...),
		).Expect(422).
			Has("Line 1:", "no quota was spent")
		checked := send(file).Expect(200).Has("not yet uploaded", "10 runs left")
		team.Get("/tasks/sample/runs").Has("no run yet")

		carried := []string{
			"do",
			"upload",
			"phase",
			"open",
			"file_name",
			"mine.txt",
			"carried",
			found(t, checked, `name="carried" value="([^"]+)"`),
		}
		team.SubmitFiles("/tasks/sample/upload", nil, append(carried, "description", "kept", "name",
			strings.Repeat("x", 101))...).
			Expect(422).
			Has("at most 100", "kept", `name="carried"`)
		run := team.SubmitFiles("/tasks/sample/upload", nil, carried...).Expect(303).Header.Get("Location")
		team.Get(run).Expect(200).Has("mine.txt", "What it confuses")
		if !bytes.Equal(team.Get(run+"/file").Body, file) {
			t.Error("the file changed between its check and its upload")
		}
	})
}

func TestRacingUploadsKeepTheQuota(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 5", "feedback: scores"))
		team, run := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		statuses := make([]int, 20)
		var racing sync.WaitGroup
		for i := range statuses {
			racing.Go(func() { statuses[i] = team.Upload("course", distinct(run, i)).Status })
		}
		racing.Wait()
		counts := map[int]int{}
		for _, status := range statuses {
			counts[status]++
		}
		if stored := servertest.Decode[wire.RunList](
			team.Get("/api/v1/tasks/course/runs"),
		).Total; stored != 5 || counts[201] != 5 ||
			counts[429] != 15 {
			t.Errorf("%d runs are stored, with the statuses %v", stored, counts)
		}
	})
}

func TestQuota(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 3", "runs_per_day: 2", "feedback: scores"))
		team, organizer, run := s.Team("Alpha"), s.Organizer(), servertest.SampleRun(t, "test", 1)
		first := team.Run("course", distinct(run, 1))
		team.Run("course", distinct(run, 2))
		team.Post("/api/v1"+runPath(first.ID)+"/withdrawal", `{"reason": "a bug"}`).Expect(204)
		team.Upload("course", distinct(run, 3)).Expect(429).Has("2 Mar 2027, 00:00 UTC")
		s.Clock.Advance(15 * time.Hour)
		team.Run("course", distinct(run, 3))
		team.Upload("course", distinct(run, 4)).Expect(429).Has("all its runs")
		team.Upload("course", distinct(run, 3)).Expect(200)

		team.Submit("/team/leave").Expect(303)
		team.Submit("/team", "name", "Fresh start").Expect(303)
		team.Upload("course", distinct(run, 4)).Expect(429)

		organizer.Submit("/organize/tasks/course/grants", "team", fmt.Sprint(s.TeamID(team)), "phase",
			"main", "runs", "1").
			Expect(303)
		team.Run("course", distinct(run, 4))
		team.Upload("course", distinct(run, 5)).Expect(429)
	})
}

func TestWhichRunCounts(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: scores", "counts: best"))
		team, organizer := s.Team("Alpha"), s.Organizer()
		poor, best, last := team.Run(
			"course",
			servertest.SampleRun(t, "test", 5),
		), team.Run(
			"course",
			servertest.SampleRun(t, "test", 1),
		), team.Run(
			"course",
			servertest.SampleRun(t, "test", 3),
		)
		counts := func(why string, want contest.Receipt) {
			t.Helper()
			if entries := s.Visitor().
				Board("course", "").
				Entries; len(entries) != 1 || entries[0].RunID != want.ID ||
				entries[0].Runs != 3 {
				t.Errorf("%s: the board has %+v, want run %d", why, entries, want.ID)
			}
		}
		counts("best", best)
		team.Submit(runPath(poor.ID) + "/choice").Expect(409)
		s.Apply(course("feedback: scores", "counts: chosen"))
		counts("none chosen", last)
		team.Upload("course", servertest.SampleRun(t, "test", 1)).Expect(200)
		counts("sent again", best)
		team.Submit(runPath(poor.ID) + "/choice").Expect(303)
		counts("chosen", poor)

		organizer.Submit(runPath(poor.ID)+"/judgement", "state", "disqualified").Expect(422).Has("reason is missing")
		organizer.Submit(runPath(poor.ID)+"/judgement", "state", "disqualified", "reason", "trained on test").
			Expect(303)
		team.Upload("course", servertest.SampleRun(t, "test", 5)).Expect(200).Has("disqualified", "trained on test")
		counts("disqualified", best)
		s.Visitor().Get(runPath(poor.ID)).Expect(404)
		organizer.Get("/organize/log").Has("Disqualified run 1 of Alpha in course: trained on test")
	})
}

func TestBlindPhaseAsksBeforeScoringABrokenFile(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 2"))
		team, run := s.Team("Alpha"), servertest.SampleRun(t, "test", 0)
		cutShort := run[:bytes.LastIndexByte(run[:len(run)/2], '\n')]
		team.Upload("course", cutShort).Expect(422).Has(`"unconfirmed"`, "looks broken")
		if receipt := team.Run(
			"course",
			cutShort,
			"confirm",
			"true",
		); receipt.Score != nil ||
			*receipt.Allowance.RunsLeft != 1 {
			t.Errorf("score %v, %d runs left", receipt.Score, *receipt.Allowance.RunsLeft)
		}
	})
}

func TestBlindPhaseSilencesOthersOnItsGold(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team := s.Team("Alpha")
		before := team.Run("sample", servertest.SampleRun(t, "test", 5))
		if warnings := s.Apply(
			course("feedback: none"),
		).Warnings; !strings.Contains(
			strings.Join(warnings, " "),
			"phase open of sample get no feedback",
		) {
			t.Errorf("the organizer was told only %q", warnings)
		}
		during := team.Run("sample", servertest.SampleRun(t, "test", 1))
		if during.Score != nil || during.CountedRunID != 0 || team.Board("sample", "").Entries[0].RunID != before.ID {
			t.Errorf("a run next door to a blind phase got feedback: %+v", during)
		}
		team.Get("/api/v1/tasks/sample").
			Lacks(fmt.Sprintf(`"interactions":%d,`, builtin.Sample().Test.Stats().Interactions))
		if team.Run("sample", servertest.SampleRun(t, "dev", 1), "phase", "practice").Score == nil {
			t.Error("practice on dev lost its feedback")
		}
		s.Organizer().Submit("/organize/tasks/course/phases/main/publish").Expect(303)
		if team.Board("sample", "").Entries[0].RunID != during.ID {
			t.Error("publishing did not bring the held score out")
		}
	})
}

func TestRetryAfterTheDeadlineFindsItsRun(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("closes: 2027-03-01 10:00 UTC", "feedback: scores", "counts: last"))
		team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		first, last := team.Run("course", file), team.Run("course", distinct(file, 1))
		s.Clock.Advance(2 * time.Hour)
		retry := servertest.Decode[contest.Receipt](team.Upload("course", file).Expect(200))
		if retry.ID != first.ID || retry.CountedRunID != last.ID {
			t.Errorf(
				"the retry found run %d and run %d counts, want %d and %d",
				retry.ID,
				retry.CountedRunID,
				first.ID,
				last.ID,
			)
		}
		team.Upload("course", distinct(file, 2)).Expect(403).Has("closed on")
		s.Team("Beta").Upload("course", file).Expect(403)
	})
}

func TestAGrantIsNotSpentOnEarlierRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 4"))
		team, run := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		for i := range 4 {
			team.Run("course", distinct(run, i))
		}
		s.Apply(course("runs_total: 1"))
		for granted := 1; granted <= 2; granted++ {
			servertest.Check(
				t,
				s.Tasks.Grant(
					t.Context(),
					contest.Operator,
					"course",
					tasks.Grant{Phase: "main", TeamID: s.TeamID(team), Runs: granted},
				),
			)
			team.Run("course", distinct(run, 10+granted))
			team.Upload("course", distinct(run, 20)).Expect(429)
		}
	})
}

func TestOnlyATeamsOwnWithdrawalIsUndoneBySendingAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 0)
		run := team.Run("sample", file)
		team.Submit(runPath(run.ID) + "/withdrawal").Expect(303)
		team.Upload("sample", file).Expect(200).Has(`"state":"scored"`)
		s.Organizer().
			Submit(runPath(run.ID)+"/judgement", "state", "withdrawn", "reason", "Trained on test").
			Expect(303)
		team.Upload("sample", file).Expect(200).Has(`"state":"withdrawn"`, "Trained on test")
	})
}

// The clock is put back to stand for a large file that arrived first and was stored last.
func TestTheLastRunIsTheLastToArrive(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: scores", "counts: last"))
		team := s.Team("Alpha")
		s.Clock.Advance(time.Minute)
		last := team.Run("course", servertest.SampleRun(t, "test", 5))
		s.Clock.Advance(-time.Second)
		if slow := team.Run("course", servertest.SampleRun(t, "test", 1)); slow.CountedRunID != last.ID {
			t.Errorf("run %d counts, want %d", slow.CountedRunID, last.ID)
		}
		team.Get("/tasks/course/leaderboard").Has("Your team is at")
		team.Get("/tasks/course/leaderboard?runs=all").Lacks("Your team is at")
	})
}
