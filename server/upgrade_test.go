package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// The two backups were written by the ddiboard that had version 1 of the scorer. Never make them again.
// Each has the task course on the sample corpus, in whose every phase four teams sent a run, in this order:
//
//	Alpha  a table whose column of gold was scored, since its predictions were unreadable. It is refused today.
//	Beta   a table whose column "correct" overruled its predictions. It reads differently today.
//	Gamma, Delta  ids and labels.
const (
	// openBackup has, on test, the published phase final (runs 1 to 4) and the open afterwards (5 to 8),
	// and on dev the published exam (9 to 12) and the open practice (13 to 16).
	openBackup = "scorer-1.backup"
	// blindBackup has, on test, the closed public-share phase tuning (runs 1 to 4), and the blind finals first
	// (5 to 8), which is published, and second (9 to 12), which is not. Its gold was corrected after all of them.
	blindBackup = "scorer-1-blind.backup"
)

const (
	keptNotice     = "keeps the score that an earlier version of the scorer gave it"
	rescoredNotice = "was scored again"
)

func restoreOld(t *testing.T, at store.Location, name string) {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	servertest.Check(t, err)
	_, err = store.Restore(t.Context(), at, bytes.NewReader(file))
	servertest.Check(t, err)
}

// An upgraded server runs on an old backup, and has finished going over its scores.
type upgraded struct {
	*servertest.Server
	alpha, beta, organizer *servertest.Client
}

func startUpgraded(t *testing.T, at store.Location) upgraded {
	t.Helper()
	s, db := servertest.Start(t, at), storetest.Open(t, at)
	servertest.Eventually(t, "every score is up to date", func() bool {
		catalog, err := db.Read(t.Context()).Catalog()
		servertest.Check(t, err)
		for _, gold := range catalog.Golds {
			left, err := db.Read(t.Context()).CountUnscoredRuns(&gold)
			if servertest.Check(t, err); left > 0 {
				return false
			}
		}
		return true
	})
	logIn := func(name string) *servertest.Client {
		login, err := s.Accounts.LogIn(t.Context(), name, servertest.Email(name), servertest.Password)
		servertest.Check(t, err)
		return s.As(login.Token)
	}
	return upgraded{s, logIn("Member of Alpha"), logIn("Member of Beta"), logIn("Organizer")}
}

func onUpgraded(t *testing.T, backup string, test func(*testing.T, upgraded)) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		restoreOld(t, at, backup)
		test(t, startUpgraded(t, at))
	})
}

// idleContest shares a database as another server would, but works on no job.
func idleContest(t *testing.T, at store.Location) *app.Services {
	t.Helper()
	services, err := app.New(t.Context(), storetest.Open(t, at), app.Options{})
	servertest.Check(t, err)
	t.Cleanup(services.Close)
	return services
}

// placesAndCounts writes a board as "1 Alpha 4/0/14, 2 Beta 2/1/16", with TP, FP and FN.
func placesAndCounts(board contest.Leaderboard) string {
	var rows []string
	for _, entry := range board.Entries {
		m := entry.Score.Ranking()
		rows = append(rows, fmt.Sprintf("%d %s %d/%d/%d", entry.Rank, entry.Team, m.TP, m.FP, m.FN))
	}
	return strings.Join(rows, ", ")
}

func expectCounts(t *testing.T, board contest.Leaderboard, want string) {
	t.Helper()
	if got := placesAndCounts(board); got != want {
		t.Errorf("the board of %s is %q, want %q", board.Phase.Slug, got, want)
	}
}

// verifiedArchive fails the test unless a phase's archive gives its board back.
func verifiedArchive(t *testing.T, organizer *servertest.Client, phase string) *archive.Result {
	t.Helper()
	file := organizer.Get("/organize/tasks/course/phases/" + phase + "/archive").Expect(200).Body
	result, err := archive.Verify(t.Context(), bytes.NewReader(file), int64(len(file)))
	servertest.Check(t, err)
	if !result.Matches {
		t.Errorf("the archive of %s differs from its board: %q", phase, result.Differences)
	}
	return result
}

func expectUnchecked(t *testing.T, result *archive.Result, want ...int64) {
	t.Helper()
	var got []int64
	for _, run := range result.Unchecked {
		got = append(got, run.Run)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the archive of %s cannot check runs %v, want %v", result.Phase, got, want)
	}
}

const (
	oldDevBoard = "1 Delta 9/0/9, 2 Alpha 4/0/14, 3 Beta 2/1/16, 3 Gamma 2/1/16"
	newDevBoard = "1 Delta 9/0/9, 2 Alpha 4/0/14, 3 Gamma 2/1/16, 4 Beta 2/2/16"
)

func TestAnUpgradeRescoresWhatIsNotPublishedAndKeepsWhatIsRefused(t *testing.T) {
	onUpgraded(t, openBackup, func(t *testing.T, s upgraded) {
		visitor := s.Visitor()
		expectCounts(t, visitor.Board("course", "phase=exam"), oldDevBoard)
		expectCounts(t, visitor.Board("course", "phase=practice"), newDevBoard)
		visitor.Get("/tasks/course/leaderboard?phase=exam").Expect(200).Has("earlier scorer")

		for _, refused := range []string{"/runs/9", "/runs/13", "/api/v1/runs/13"} {
			s.alpha.Get(refused).Expect(200).Has(keptNotice, "refuses its file", "Why the file is refused")
			visitor.Get(refused).Expect(200).Has(keptNotice).Lacks("Why the file is refused", "Type: effect")
		}
		visitor.Get("/runs/10").Expect(200).Has(keptNotice, "its phase is published", "0.1905").Lacks("0.1818")
		visitor.Get("/runs/14").Expect(200).Has(rescoredNotice, "Its F1 was 0.1905", "0.1818")
		if run := runAs(s.beta, 14); run.Reading == nil || !strings.Contains(run.Reading.Prediction, `"prediction"`) {
			t.Errorf("the rescored run was read as %+v", run.Reading)
		}
		if run := runAs(
			visitor,
			11,
		); len(run.Notices) > 0 ||
			!strings.HasSuffix(run.Score.Signature, fmt.Sprint("|v", scoring.Version)) {
			t.Errorf(
				"a run that reads the same has the notices %q and the signature %s",
				run.Notices,
				run.Score.Signature,
			)
		}

		desk, err := s.Tasks.Desk(t.Context(), contest.Operator, "course")
		servertest.Check(t, err)
		var changes []string
		for _, c := range desk.ScoreChanges[4:] {
			changes = append(changes, fmt.Sprintf("%d %s %.4f %.4f", c.RunID, c.Outcome, c.OldF1, c.NewF1))
		}
		want := []string{
			"9 kept-refused 0.3636 0.0000",
			"10 kept-published 0.1905 0.1818",
			"13 kept-refused 0.3636 0.0000",
			"14 rescored 0.1905 0.1818",
		}
		if !reflect.DeepEqual(changes, want) {
			t.Errorf("the desk lists %q, want %q", changes, want)
		}
		s.organizer.Get("/organize/tasks/course").
			Expect(200).
			Has("Scored again", "the file is refused", "the phase is published", "0.1818")
	})
}

func TestNothingIsCountedFromAFileThatContradictsItsScore(t *testing.T) {
	onUpgraded(t, openBackup, func(t *testing.T, s upgraded) {
		for _, kept := range []string{"9", "10", "13"} {
			s.organizer.Get("/runs/"+kept).Expect(200).Lacks("What it confuses", "Browse its errors", "Compare with")
			for _, path := range []string{"/runs/%s/errors", "/api/v1/runs/%s/errors",
				"/api/v1/runs/%s/breakdown", "/compare?a=12&b=%s"} {
				s.organizer.Get(fmt.Sprintf(path, kept)).Expect(409).Has("earlier version of the scorer")
			}
		}
		s.beta.Get("/runs/14").Has("What it confuses", "Browse its errors").Lacks(`<option value="13"`)
		if c := servertest.Decode[contest.Comparison](
			s.beta.Get("/api/v1/compare?a=14&b=15").Expect(200),
		); c.A.FP != 2 {
			t.Errorf("the rescored run is compared as %+v", c.A)
		}
		s.Visitor().Get("/tasks/course/leaderboard.csv?phase=exam").Expect(200)
		for _, entry := range s.Visitor().Board("course", "phase=exam").Entries {
			if kept := entry.RunID <= 10; entry.ScoreKept != kept || (entry.TiedWithLeader == nil) != kept {
				t.Errorf(
					"run %d is marked as kept: %t, and tested for a tie: %t",
					entry.RunID,
					entry.ScoreKept,
					entry.TiedWithLeader != nil,
				)
			}
		}
		s.organizer.Get("/organize/tasks/course/missed?phase=exam").Expect(200).Has("Missed by 2 of 2 teams")
		expectUnchecked(t, verifiedArchive(t, s.organizer, "exam"), 9, 10)
		expectUnchecked(t, verifiedArchive(t, s.organizer, "practice"), 13)

		// The second time, the winner is a kept run, and the third time all are.
		for _, disqualified := range []int64{12, 11, 0} {
			kit := unzipped(t, s.organizer.Get("/organize/tasks/course/phases/exam/paper-kit").Expect(200))
			if !strings.Contains(kit, keptNotice) || !strings.Contains(kit, "0.3636") ||
				strings.Contains(kit, "0.1818") {
				t.Error("the kit should have the kept scores, and say so")
			}
			s.Visitor().Get("/tasks/course/leaderboard?phase=exam").Expect(200)
			if disqualified != 0 {
				servertest.Check(
					t,
					s.Runs.Judge(t.Context(), contest.Operator, disqualified, contest.RunDisqualified, "A test"),
				)
			}
		}
	})
}

func TestACorrectionDoesNotEmptyARunThatKeepsItsScore(t *testing.T) {
	onUpgraded(t, openBackup, func(t *testing.T, s upgraded) {
		pairs := corpus.Candidates(builtin.Sample().Test.Documents)
		for i, label := range []string{"int", "advise"} {
			servertest.Check(
				t,
				s.Tasks.ProposeLabels(
					t.Context(),
					contest.Operator,
					"course",
					pairs[len(pairs)-1].ID+" "+label,
					"A fix",
				),
			)
			servertest.Check(t, s.Tasks.ApplyGold(t.Context(), contest.Operator, "course"))
			servertest.Eventually(
				t,
				"the correction is in force",
				func() bool { return s.alpha.Board("course", "phase=final").GoldVersion == i+2 },
			)
			for _, id := range []int64{1, 5} {
				if got := runAs(s.alpha, id).Score.Ranking(); got != scoring.NewMeasures(17, 0, 21) {
					t.Errorf("run %d has %+v", id, got)
				}
				s.alpha.Get(runPath(id)).Has(keptNotice, "under version 1 of the gold")
			}
		}
		// A file that can be read is scored under the new gold, published or not.
		if published, open := runAs(
			s.beta,
			2,
		), runAs(
			s.beta,
			6,
		); published.ScoreKept ||
			published.Score.Ranking() != open.Score.Ranking() {
			t.Errorf("the same file has %+v and %+v", published.Score.Ranking(), open.Score.Ranking())
		}
		expectCounts(
			t,
			s.alpha.Board("course", "phase=final&gold=1"),
			"1 Delta 30/0/8, 2 Alpha 17/0/21, 3 Gamma 12/3/26, 4 Beta 15/31/23",
		)
		expectUnchecked(t, verifiedArchive(t, s.organizer, "final"), 1)
		s.organizer.Get("/organize/tasks/course/phases/final/paper-kit").Expect(200)
	})
}

func TestEveryServerFollowsTheRescoring(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		restoreOld(t, at, openBackup)
		other := idleContest(t, at)
		practice := func(order leaderboard.Order) contest.Leaderboard {
			board, err := other.Leaderboard.Board(
				t.Context(),
				contest.Viewer{},
				"course",
				leaderboard.Query{Phase: "practice", Order: order},
			)
			servertest.Check(t, err)
			return board.Leaderboard
		}
		// Until a run's turn comes, its old score shows, and nothing that contradicts it.
		byAccuracy := leaderboard.Order{Sort: "accuracy"}
		expectCounts(t, practice(leaderboard.Order{}), oldDevBoard)
		practice(byAccuracy)
		_, err := other.Runs.Breakdown(t.Context(), contest.Viewer{}, 14, runs.Query{})
		if !errors.Is(err, contest.ErrScoreKept) {
			t.Errorf("the breakdown of a run that reads differently gave %v", err)
		}
		_, err = other.Runs.Breakdown(t.Context(), contest.Viewer{}, 15, runs.Query{})
		servertest.Check(t, err)

		var both sync.WaitGroup
		catalog, err := storetest.Open(t, at).Read(t.Context()).Catalog()
		servertest.Check(t, err)
		for _, services := range []*app.Services{idleContest(t, at), idleContest(t, at)} {
			both.Go(func() {
				for _, gold := range catalog.Golds {
					if err := services.Runs.Rescore(t.Context(), gold.ID); err != nil {
						t.Error(err)
					}
				}
			})
		}
		both.Wait()
		expectCounts(t, practice(leaderboard.Order{}), newDevBoard)
		expectCounts(t, practice(byAccuracy), newDevBoard)
		breakdown, err := other.Runs.Breakdown(t.Context(), contest.Viewer{}, 14, runs.Query{})
		if err != nil || len(breakdown.Slices) == 0 {
			t.Errorf("after the rescoring, its breakdown gave %v", err)
		}
		run, err := other.Runs.Get(t.Context(), contest.Viewer{}, 14, runs.Query{})
		if err != nil || len(run.Notices) != 1 || !strings.Contains(run.Notices[0], "Its F1 was 0.1905") {
			t.Errorf("after rescoring it many times, the run is %+v, %v", run, err)
		}
	})
}

func TestAnUpgradeTellsNothingOfABlindPhase(t *testing.T) {
	onUpgraded(t, blindBackup, func(t *testing.T, s upgraded) {
		s.beta.Get("/api/v1/runs/10").Expect(200).Lacks(rescoredNotice, "F1 was", `"tp"`)
		s.beta.Get("/api/v1/runs/9").Expect(404)
		s.alpha.Get("/api/v1/runs/9").Expect(200).Has("refuses its file").Lacks(`"tp"`)

		// Under a public share, the former figure is the share's too.
		onShare := runAs(s.beta, 2)
		former := fmt.Sprintf("Its F1 was %.4f", scoring.NewMeasures(15-12, 31-24, 23-17).F1)
		if onShare.Portion != contest.Share || !strings.Contains(strings.Join(onShare.Notices, " "), former) ||
			onShare.Score.BySource != nil {
			t.Errorf(
				"on %s, the run has the notices %q, want %q, and the sources %v",
				onShare.Portion,
				onShare.Notices,
				former,
				onShare.Score.BySource,
			)
		}
	})
}

func TestAnOldFinalLeavesOutTheShareUnlessItIsPublished(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		restoreOld(t, at, blindBackup)
		// Publishing does not wait for the job.
		servertest.Check(t, idleContest(t, at).Tasks.Publish(t.Context(), contest.Operator, "course", "second"))
		s := startUpgraded(t, at)
		first := s.Visitor().Board("course", "phase=first&gold=1")
		expectCounts(t, first, "1 Delta 30/0/8, 2 Alpha 17/0/21, 3 Gamma 12/3/26, 4 Beta 15/31/23")
		if first.Portion != contest.Whole {
			t.Errorf("the published board is on %s", first.Portion)
		}
		for _, gold := range []string{"&gold=1", "&gold=2"} {
			tuning, second := s.organizer.Board(
				"course",
				"phase=tuning"+gold,
			), s.Visitor().
				Board("course", "phase=second"+gold)
			for i, entry := range second.Entries {
				if same := tuning.Entries[i]; !entry.ScoreKept && entry.Score.Ranking() != same.Score.Ranking() {
					t.Errorf(
						"the same file has %+v in the final, and %+v on the rest",
						entry.Score.Ranking(),
						same.Score.Ranking(),
					)
				}
			}
			expectPlaces(t, second, "1 Delta, 2 Alpha, 3 Gamma, 4 Beta")
		}
		s.Visitor().Get("/runs/9").Has(keptNotice, "Its score is on the whole split")
		expectUnchecked(t, verifiedArchive(t, s.organizer, "second"), 9)
		expectUnchecked(t, verifiedArchive(t, s.organizer, "tuning"), 1)
		s.organizer.Get("/organize/tasks/course/phases/second/paper-kit").Expect(200)
	})
}
