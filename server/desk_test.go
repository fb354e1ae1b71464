package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const courseDesk = "/organize/tasks/course"

func TestAGrantKeepsWhatItLeavesOut(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 1", "closes: 2027-03-02 12:00 UTC"))
		organizer, team, run := s.Organizer(), s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		grant := func(fields ...string) *servertest.Reply { return organizer.Get(courseDesk).Press("Grant", fields...) }

		grant("closes", "2027-03-05 12:00 UTC").Expect(303)
		earlier := organizer.Get(courseDesk)
		grant("runs", "3").Expect(303)
		grant("closes", "2027-03-06 12:00 UTC").Expect(303)
		s.Clock.Advance(4*24*time.Hour + 12*time.Hour)
		if left := *team.Run("course", run).Allowance.RunsLeft; left != 3 {
			t.Errorf("%d runs are left, want 3", left)
		}

		lowering := grant(
			"runs",
			"2",
			"closes",
			"2027-03-06 06:00 UTC",
		).Expect(422).
			Has("lowers them to 2", "ends it earlier")
		organizer.Get(courseDesk).Has("3 extra runs", "6 Mar 2027, 12:00")
		lowering.Confirm().Expect(303)

		earlier.Press("Remove the time").Expect(409).Has("the grant to Alpha in main changed", "6 Mar 2027, 06:00")
		team.Run("course", distinct(run, 1))
		organizer.Get(courseDesk).Press("Remove the time").Expect(303)
		organizer.Get(courseDesk).Has("2 extra runs").Lacks("Remove the time")
		team.Upload("course", distinct(run, 2)).Expect(403)
	})
}

func TestAGrantThatCanDoNothingIsExplained(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply(
		course("runs_total: 1", "closes: 2027-03-02 12:00 UTC") + "\n  - {slug: free, split: dev, feedback: scores}",
	)
	organizer, team := s.Organizer(), s.Team("Alpha")
	grant := func(fields ...string) *servertest.Reply {
		return organizer.Get(courseDesk).Press("Grant", append([]string{"phase", "main"}, fields...)...)
	}
	team.Run("course", servertest.SampleRun(t, "test", 1), "phase", "main")

	grant().Expect(422).Has("Give a number of extra runs, a time, or both")
	grant("phase", "free", "runs", "1").Expect(422).Has("has no quota")
	grant("phase", "free", "closes", "2027-04-01 12:00 UTC").Expect(422).Has("has no deadline")
	grant("closes", "2027-03-02 11:00 UTC").Expect(422).Has("must end after")
	s.Clock.Advance(3 * 24 * time.Hour)
	grant("closes", "2027-03-03 12:00 UTC").Expect(422).Has("has passed")
	grant("runs", "1").Expect(409).Has("Give it time too", `value="1"`)
	grant("closes", "2027-03-05 12:00 UTC").Expect(422).Has("has no runs left", "Confirm the change")
	organizer.Get(courseDesk).Lacks("Remove the runs", "Remove the time")
	organizer.Get("/organize/log").Lacks("Granted")

	form := organizer.Get(courseDesk).Form(courseDesk + "/grants")
	for range 2 {
		form.Send("phase", "main", "runs", "1", "closes", "2027-03-05 12:00 UTC").Expect(303)
	}
	grant("runs", "1").Expect(409).Has("has that already")
	s.Clock.Advance(3 * 24 * time.Hour)
	organizer.Submit(courseDesk + "/phases/main/publish").Expect(303)
	grant("runs", "5", "closes", "2027-04-01 12:00 UTC").Expect(409).Has("is published")
}

func TestARefusedTeamIsGrantedNothing(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply("registration: approval\n" + course("runs_total: 1"))
	organizer, team := s.Organizer(), s.Team("Alpha")
	organizer.Submit(fmt.Sprint(courseDesk, "/enrolments/", s.TeamID(team)), "approve", "false").Expect(303)
	organizer.Get(courseDesk).Press("Grant", "runs", "1").Expect(409).Has("Admit it first")
}

func TestTheDeskSaysWhetherTeamsGetTheGold(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	organizer, team := s.Organizer(), s.Team("Alpha")
	const gold, offered = "/tasks/sample/splits/test?labels=true", "teams can download it"
	organizer.Get(sampleDesk).Press("Release the gold").Expect(303)
	team.Get(gold).Expect(200)
	organizer.Get(sampleDesk).Has(offered)

	s.Apply(course("feedback: none"))
	team.Get(gold).Expect(403)
	organizer.Get(sampleDesk).
		Lacks(offered).
		Has("Teams cannot download it", "phase main of course").
		Press("Cancel the release").
		Expect(303)
	organizer.Get(sampleDesk).Lacks("Release the gold").Has("once phase main of course is published")

	organizer.Submit(courseDesk + "/phases/main/publish").Expect(303)
	organizer.Get(courseDesk).Press("Release the gold").Expect(303)
	s.Apply("draft: true\n" + course("feedback: none"))
	team.Get("/tasks/course/splits/test?labels=true").Expect(404)
	organizer.Get(courseDesk).Lacks(offered).Has("while the task is a draft")
}

func TestOnlyTheCorrectionThatWasSeenIsSettled(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const gold = sampleDesk + "/gold"
		organizer, pairs := s.Organizer(), corpus.Candidates(builtin.Sample().Test.Documents)
		propose := func(page *servertest.Reply, pair int, note string) *servertest.Reply {
			return page.Press("Preview the correction", "labels", pairs[pair].ID+" int", "note", note)
		}
		empty := organizer.Get(gold)
		propose(empty, 0, "A fix").Expect(303)
		propose(empty, 0, "A fix").Expect(303)
		propose(
			empty,
			2,
			"A late fix",
		).Expect(409).
			Has("came first", pairs[2].ID+" int</textarea>", `value="A late fix"`)

		mine := organizer.Get(gold)
		organizer.Get(gold).Press("Discard it").Expect(303)
		propose(organizer.Get(gold), 1, "A fix").Expect(303)
		mine.Press("Discard it").Expect(409)
		theirs := mine.Press("Apply version 2").Expect(409).Has("the waiting correction changed", pairs[1].ID)
		organizer.Get("/organize/log").Lacks("Applied")

		theirs.Press("Apply version 2").Expect(303)
		servertest.Eventually(
			t,
			"the correction is in force",
			func() bool { return organizer.Board("sample", "").GoldVersion == 2 },
		)
		theirs.Press("Apply version 2").Expect(303)
		if n := strings.Count(organizer.Get("/organize/log").Text(), "Applied"); n != 1 {
			t.Errorf("it was applied %d times", n)
		}
		propose(
			empty,
			2,
			"A late fix",
		).Expect(409).
			Has("the test gold changed").
			Press("Preview the correction").
			Expect(303)
	})
}

func TestAStaleJudgementUndoesNoOther(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	organizer, team := s.Organizer(), s.Team("Alpha")
	run := runPath(team.Run("sample", servertest.SampleRun(t, "test", 1)).ID)
	mine := organizer.Get(run)
	organizer.Get(run).Press("Disqualify", "reason", "Trained on the test split").Expect(303)
	mine.Press("Withdraw for the team", "reason", "They asked").Expect(409).Has(`value="They asked"`)
	team.Get(run).Has("Why it is disqualified: Trained on the test split")
}

func TestAnOldDeskUndoesNoDecisionAndReplacesNoNewCode(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply("registration: code\n" + course("feedback: scores"))
	organizer, team := s.Organizer(), s.Team("Alpha")
	code := func() string { return found(t, organizer.Get(courseDesk), `readonly value="(\w+)"`) }

	mine, theirs := organizer.Get(courseDesk), organizer.Get(courseDesk)
	theirs.Press("Replace the code").Expect(303)
	handedOut := code()
	theirs.Press("Replace the code").Expect(303)
	mine.Press("Replace the code").Expect(409).Has(handedOut)
	team.Submit("/tasks/course/enrolment", "code", handedOut).Expect(303)

	mine = organizer.Get(courseDesk)
	organizer.Get(courseDesk).Press("Refuse Alpha").Expect(303)
	mine.Press("Refuse Alpha").Expect(409).Has("the enrolment of Alpha changed")
}
