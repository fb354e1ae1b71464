package server_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

const (
	tuningPhase = "feedback: public-share\n    closes: 2027-03-05 00:00 UTC"
	finalPhase  = "\n  - {slug: final, counts: best, opens: 2027-03-06 00:00 UTC, closes: 2027-03-10 00:00 UTC}"
	fiveDays    = 5 * 24 * time.Hour
)

// runRightOn is the gold on the test documents that knows accepts, and predicts nothing on the others.
func runRightOn(t *testing.T, knows func(document string) bool) (file []byte, interactions int) {
	t.Helper()
	sample, err := builtin.Find("sample")
	servertest.Check(t, err)
	gold := builtin.Sample().Test
	var labels []corpus.Label
	for d, document := range gold.Documents {
		part := gold.Select("", func(i int) bool { return i == d })
		if knows(document.ID) {
			labels, interactions = append(labels, part.PairLabels()...), interactions+part.Stats().Interactions
		} else {
			labels = append(labels, make([]corpus.Label, len(part.PairLabels()))...)
		}
	}
	var run bytes.Buffer
	servertest.Check(
		t,
		scoring.WriteRun(&run, sample.Task, gold.Blind(sample.Task), corpus.AnswerPairs(gold.Documents, labels)),
	)
	return run.Bytes(), interactions
}

func shareOf(t *testing.T, at store.Location, slug string) []string {
	t.Helper()
	catalog, err := storetest.Open(t, at).Read(t.Context()).Catalog()
	servertest.Check(t, err)
	return catalog.Tasks[slices.IndexFunc(catalog.Tasks,
		func(task contest.TaskRecord) bool { return task.Slug == slug })].Share
}

func TestAFinalAfterAPublicShareRanksOnTheRest(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		s.Apply(course(tuningPhase + finalPhase))
		alpha, beta, organizer := s.Team("Alpha"), s.Team("Beta"), s.Organizer()
		share := shareOf(t, at, "course")
		tuned, _ := runRightOn(t, func(id string) bool { return slices.Contains(share, id) })
		onRest, outside := runRightOn(t, func(id string) bool { return !slices.Contains(share, id) })
		perfect, _ := runRightOn(t, func(string) bool { return true })
		s.Visitor().Get("/tasks/course").Has("ranks leave out the public share")

		s.Clock.Advance(fiveDays)
		if receipt := alpha.Run("course", tuned); !strings.Contains(receipt.Note, "outside the public share") {
			t.Errorf("the receipt says %q", receipt.Note)
		}
		// These are equal on the rest, so the earlier counts.
		counted := beta.Run("course", onRest)
		beta.Run("course", perfect)
		s.Clock.Advance(fiveDays)
		servertest.Check(t, s.Tasks.Publish(t.Context(), contest.Operator, "course", "final"))

		want := fmt.Sprintf("1 Beta %d/0/0, 2 Alpha 0/0/%[1]d", outside)
		board := s.Visitor().Board("course", "phase=final")
		if expectCounts(t, board, want); board.Portion != contest.Rest || board.Entries[0].RunID != counted.ID {
			t.Errorf("the board is on %s, and led by run %d", board.Portion, board.Entries[0].RunID)
		}
		s.Visitor().Get("/tasks/course/leaderboard?phase=final").Has("outside the public share")
		if result := verifiedArchive(t, organizer, "final"); result.RankedDocuments != 7 {
			t.Errorf("the archive ranks on %d documents", result.RankedDocuments)
		}
		if kit := unzipped(
			t,
			organizer.Get("/organize/tasks/course/phases/final/paper-kit").Expect(200),
		); !strings.Contains(
			kit,
			"7 of the 10",
		) {
			t.Error("the kit does not say which documents it is on")
		}

		s.Apply(course("feedback: scores\n    closes: 2027-03-05 00:00 UTC" + finalPhase))
		expectCounts(t, s.Visitor().Board("course", "phase=final"), want)
	})
}

func TestWhichBlindPhasesLeaveOutTheShare(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		organizer, team := s.Organizer(), s.Team("Alpha")
		expectPortion := func(why string, want contest.Portion) {
			t.Helper()
			if board := organizer.Board("course", "phase=main"); board.Portion != want || len(board.Entries) != 1 {
				t.Errorf(
					"%s, the board is on %s with %d entries, want %s",
					why,
					board.Portion,
					len(board.Entries),
					want,
				)
			}
		}
		const blind = "feedback: none\n    closes: 2027-03-05 00:00 UTC"
		const shareFrom = "\n  - {slug: tuning, feedback: public-share, opens: %s 00:00 UTC}"
		s.Apply(course("feedback: scores"))
		team.Run("course", servertest.SampleRun(t, "test", 3))
		s.Apply(course(blind + fmt.Sprintf(shareFrom, "2027-03-06")))
		expectPortion("with a share that follows it", contest.Whole)
		s.Apply(course(blind + fmt.Sprintf(shareFrom, "2027-03-01")))
		expectPortion("with a share beside it", contest.Rest)
		s.Apply(course(blind))
		expectPortion("with that removed before any run", contest.Whole)

		s.Apply(course(blind + fmt.Sprintf(shareFrom, "2027-03-01")))
		team.Run("course", servertest.SampleRun(t, "test", 4), "phase", "tuning")
		s.Apply(course(blind + "\n  - {slug: tuning, feedback: none}"))
		expectPortion("with a share that was shown and then made blind", contest.Rest)
	})
}

func TestNothingNamesTheDocumentsOfASecretShare(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		sample, err := builtin.Find("sample")
		servertest.Check(t, err)
		own := &taskfile.Loaded{Task: sample.Task, Corpus: builtin.Sample()}
		for d := range own.Test.Documents {
			own.Test.Documents[d].Source = fmt.Sprint("Journal", d)
		}
		definition, err := taskfile.Parse(
			[]byte(strings.Replace(course(tuningPhase+finalPhase), "sample", "{train: a, test: b}", 1)),
		)
		servertest.Check(t, err)
		servertest.ApplyOwn(t, s.Services, definition, own)
		team, organizer := s.Team("Alpha"), s.Organizer()
		team.Upload("course", servertest.SampleRun(t, "test", 3)).Expect(201).Lacks("Journal")
		team.Run("course", servertest.SampleRun(t, "test", 5))

		telling := []string{
			"/runs/1",
			"/api/v1/runs/1",
			"/api/v1/runs/1/breakdown",
			"/compare?a=1&b=2",
			"/api/v1/compare?a=1&b=2",
			"/api/v1/tasks/course/runs",
			"/tasks/course/leaderboard?phase=main",
			"/api/v1/tasks/course/leaderboard?phase=main&runs=all",
		}
		cuts := []string{
			"/tasks/course/leaderboard",
			"/tasks/course/leaderboard.csv",
			"/api/v1/tasks/course/leaderboard",
		}
		expectSecret := func() {
			t.Helper()
			// The organizer's view comes first, so that it is in the caches.
			organizer.Get("/api/v1/tasks/course/leaderboard?phase=main&runs=all").Has("Journal")
			for _, path := range telling {
				team.Get(path).Expect(200).Lacks("Journal", "Drugs in the sentence", "Words between")
			}
			for _, path := range cuts {
				organizer.Get(path + "?phase=main&cut=source:Journal0").Expect(200)
				team.Get(path + "?phase=main&cut=source:Journal0").Expect(422)
				team.Get(path + "?phase=main&cut=type:effect").Expect(200).Lacks("Journal")
			}
		}
		expectSecret()

		// The rest tells as much as the share, and the final still depends on it.
		s.Clock.Advance(fiveDays)
		servertest.Check(t, s.Tasks.Publish(t.Context(), contest.Operator, "course", "main"))
		expectSecret()

		s.Clock.Advance(fiveDays)
		servertest.Check(t, s.Tasks.Publish(t.Context(), contest.Operator, "course", "final"))
		for _, path := range telling {
			team.Get(path).Expect(200).Has("Journal")
		}
	})
}

func TestPublishingBeforeAFinalShowsWhatItGivesAway(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const publish = "/organize/tasks/course/phases/main/publish"
		s.Apply(course(tuningPhase + finalPhase))
		alpha, organizer := s.Team("Alpha"), s.Organizer()
		alpha.Run("course", servertest.SampleRun(t, "test", 1), "phase", "main")
		s.Clock.Advance(fiveDays)

		warning := organizer.Submit(publish).Has("Phase final of course is blind", "send the best one again")
		if portion := alpha.Board("course", "phase=main").Portion; portion != contest.Share {
			t.Errorf("before the organizer confirms, the board is on %s", portion)
		}
		warning.Confirm().Expect(303)
		if portion := alpha.Board("course", "phase=main").Portion; portion != contest.Rest {
			t.Errorf("once published, the board is on %s", portion)
		}
	})
}
