package tasks_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

const forGood = "is closed for good"

func startWorkshop(t *testing.T) *workshop {
	t.Parallel()
	return newWorkshop(t, storetest.SQLite(t))
}

func (w *workshop) closeNames() {
	w.t.Helper()
	w.Clock.Advance(day + time.Minute)
	w.expectMentions(200)
}

func TestTheMentionsWaitForTheLastTeam(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		w := newWorkshop(t, at)
		w.expectMentions(403)
		w.alpha.Upload("relations", w.run("relations", 0)).Expect(403).Has("phase main of names has closed")
		w.alpha.Get("/tasks/relations").Has("upcoming", "phase main of names has closed for every team", "2 Mar 2027")
		w.alpha.Get("/tasks/names").Has("The gold mentions go out with the test split of relations")

		w.chair.Submit("/organize/tasks/names/grants",
			"team", fmt.Sprint(w.teamID(w.beta)), "phase", "main", "closes", "2027-03-03 09:00 UTC").
			Has("Every team gets the test split of relations on 3 Mar 2027, 09:00 UTC in place of 2 Mar").
			Confirm().Expect(303)
		w.Clock.Advance(day + time.Hour)
		w.expectMentions(403)
		w.alpha.Get("/tasks/relations").Has("3 Mar 2027, 09:00").Lacks("Beta")
		for _, desk := range []string{"names", "relations"} {
			w.chair.Get("/organize/tasks/" + desk).Has("until 3 Mar 2027, 09:00 UTC, because of extra time")
		}
		w.beta.Run("names", w.run("names", 1))

		w.Clock.Advance(day)
		w.expectMentions(200)
		w.alpha.Get("/tasks/names").Has("The gold mentions went out on 3 Mar 2027, 10:00 UTC", forGood)
		w.alpha.Run("relations", w.run("relations", 0))
		// Nothing else comes out with them.
		w.alpha.Get("/tasks/relations/splits/test?labels=true").Expect(403)
		w.alpha.Get("/tasks/names/splits/test?labels=true").Expect(403)
		w.beta.Get("/api/v1/tasks/names/leaderboard").Lacks(`"f1"`)
	})
}

func TestNothingReopensTheFirstPhase(t *testing.T) {
	w := startWorkshop(t)
	first := w.alpha.Run("names", w.run("names", 1))
	w.alpha.Run("names", w.run("names", 2))
	// Nobody has looked since the deadline.
	w.Clock.Advance(day + time.Minute)
	expectRefusal(t, w.grantTime(w.alpha, 5*day), forGood)

	replaced := func(old, next string) string { return strings.Replace(namesPhase, old, next, 1) }
	const notAgain = "cannot be blind or rank teams"
	for phases, refusal := range map[string]string{
		replaced("03-02", "03-05"):                                     forGood,
		replaced(", closes: 2027-03-02 09:00 UTC", ""):                 forGood,
		replaced("feedback: none", "feedback: scores"):                 forGood,
		replaced("}", ", unranked: true}"):                             forGood,
		namesPhase + ", {slug: again, feedback: none}":                 notAgain,
		namesPhase + ", {slug: again, feedback: scores}":               notAgain,
		namesPhase + ", {slug: again, feedback: none, unranked: true}": notAgain,
	} {
		_, err := w.apply("names", phases)
		expectRefusal(t, err, refusal)
	}
	_, err := w.apply("names2", "{slug: main, feedback: scores}")
	expectRefusal(t, err, notAgain)
	if applied := w.mustApply("names", namesPhase); len(applied.Changes) > 0 {
		t.Error(applied.Changes)
	}
	w.mustApply("names", namesPhase+", {slug: practice, split: dev}", "description: Thank you.")

	w.alpha.Upload("names", w.run("names", 0)).Expect(403).Has(forGood)
	w.alpha.Post(fmt.Sprint("/api/v1/runs/", first.ID, "/choice"), "{}").Expect(403).Has(forGood)
	w.alpha.Post(fmt.Sprint("/api/v1/runs/", first.ID, "/withdrawal"), "{}").Expect(403).Has(forGood)
	// The same bytes again would make an older run the last.
	w.alpha.Upload("names", w.run("names", 1)).Expect(200)
	if counted := w.chair.Board("names", "").Entries[0].RunID; counted == first.ID {
		t.Error("the team changed the run that counts")
	}
	w.expectMentions(200)
}

func TestTheHandoverOutlivesBothTasks(t *testing.T) {
	w := startWorkshop(t)
	w.closeNames()
	later := strings.Replace(namesPhase, "03-02", "03-05", 1)

	servertest.Check(t, w.Tasks.Delete(t.Context(), contest.Operator, "relations"))
	_, err := w.apply("names", later)
	expectRefusal(t, err, forGood)

	servertest.Check(t, w.Tasks.Delete(t.Context(), contest.Operator, "names"))
	for _, draft := range []string{"draft: false", "draft: true"} {
		_, err = w.apply("names", later, draft)
		expectRefusal(t, err, "The gold mentions went out on 2 Mar 2027")
	}

	w.mustApply("names", namesPhase)
	w.mustApply("relations", relationsPhase)
	w.expectMentions(200)
	expectRefusal(t, w.grantTime(w.alpha, 5*day), forGood)
}

func TestACorrectionReopensNothing(t *testing.T) {
	w := startWorkshop(t)
	w.alpha.Run("names", w.run("names", 1))
	w.closeNames()
	fewer := builtin.Sample().Test.Select(corpus.Test, func(d int) bool { return d > 1 })
	_, err := w.Tasks.ProposeSplit(t.Context(), contest.Operator, "names", filesOf(t, fewer), false, "Two are out")
	servertest.Check(t, err)
	w.expectMentions(200)
	servertest.Check(t, w.Tasks.ApplyGold(t.Context(), contest.Operator, "names"))
	servertest.Eventually(t, "the correction is in force", func() bool {
		return len(w.testGold("names").Documents) == len(fewer.Documents)
	})
	w.expectMentions(200)
	expectRefusal(t, w.grantTime(w.alpha, 5*day), forGood)
}

func TestOtherPhasesOnTheSplitAreAwaitedOrUnranked(t *testing.T) {
	w := startWorkshop(t)
	const ranked, unranked = ", {slug: open, feedback: scores}", ", {slug: open, feedback: scores, unranked: true}"
	applied := w.mustApply("names", namesPhase+ranked)
	expectSentence(t, applied.Consequences, "It will wait, with no date")
	expectSentence(t, applied.Warnings, "phase open of names, which has no deadline. Give it one, or make it unranked")
	w.Clock.Advance(2 * day)
	w.expectMentions(403)

	careful := w.edit("names", namesPhase+unranked)
	careful.RefuseLoss = true
	_, err := w.Tasks.Apply(t.Context(), contest.Operator, careful)
	expectRefusal(t, err, "cannot be undone")
	w.expectMentions(403)

	applied = w.mustApply("names", namesPhase+unranked)
	expectSentence(t, applied.Consequences, "goes out at once, with the gold mentions. That closes phase main of names")
	w.expectMentions(200)
	if w.alpha.Run("names", w.run("names", 0), "phase", "open").Score != nil {
		t.Error("a score on the names showed before their results")
	}
	w.Visitor().Get("/tasks/names/leaderboard?phase=open").Has("Runs sent since may have used them")
	_, err = w.apply("names", namesPhase+", {slug: open, feedback: scores, closes: 2027-03-01 12:00 UTC}")
	expectRefusal(t, err, "cannot be blind or rank teams")
}

func TestTheMentionsWaitForLateRuns(t *testing.T) {
	w := startWorkshop(t)
	lateUntil := func(date string) string {
		return strings.Replace(namesPhase, "}", ", late_until: 2027-03-"+date+" 09:00 UTC}", 1)
	}
	w.mustApply("names", lateUntil("03"))
	w.Clock.Advance(day + time.Hour)
	w.expectMentions(403)
	w.alpha.Run("names", w.run("names", 0))
	w.beta.Run("names", w.run("names", 1))
	w.closeNames()
	w.alpha.Upload("names", w.run("names", 2)).Expect(403).Has(forGood)
	_, err := w.apply("names", lateUntil("08"))
	expectRefusal(t, err, forGood)
	// A time that has passed only excuses a run.
	servertest.Check(t, w.grantTime(w.alpha, day+2*time.Hour))

	zipped := w.chair.Get("/organize/tasks/names/phases/main/archive").Expect(200)
	result, err := archive.Verify(t.Context(), bytes.NewReader(zipped.Body), int64(len(zipped.Body)))
	if err != nil || !result.Matches || strings.Count(fileIn(t, zipped, "board.html")[0], ">late<") != 1 {
		t.Errorf("the archive should verify, and mark Beta alone: %+v, %v", result, err)
	}
	expectSentence(t, fileIn(t, w.chair.Get(resultsPage+"/paper-kit"), "tables/teams.csv"), ",,names\n")
}

func TestTheFirstPhaseCanBeExtendedUntilTheSecondOpens(t *testing.T) {
	w := startWorkshop(t)
	w.mustApply("relations", strings.Replace(relationsPhase, "03-01", "03-04", 1))
	w.Clock.Advance(2 * day)
	w.expectMentions(403)
	applied := w.mustApply("names", strings.Replace(namesPhase, "03-02", "03-10", 1))
	expectSentence(t, applied.Consequences, "closes on 9 Mar 2027, 09:00 UTC, before its test split goes out")
	w.Clock.Advance(2 * day)
	w.expectMentions(403)
	w.alpha.Run("names", w.run("names", 0))
}

func TestADraftHandsNothingOver(t *testing.T) {
	w := startWorkshop(t)
	w.mustApply("names", namesPhase, "draft: true")
	w.Clock.Advance(2 * day)
	w.expectMentions(403)
	w.alpha.Get("/api/v1/tasks/relations").Has("a blind phase").Lacks("of names", "2 Mar")

	w.mustApply("relations", relationsPhase, "draft: true")
	w.mustApply("names", namesPhase)
	w.alpha.Get("/api/v1/tasks/names").Lacks("relations")
	servertest.Check(t, w.grantTime(w.alpha, 3*day))
	w.mustApply("relations", relationsPhase)
	w.expectMentions(403)

	dry := w.edit("names", strings.Replace(namesPhase, "feedback: none", "feedback: scores", 1))
	dry.DryRun = true
	applied, err := w.Tasks.Apply(t.Context(), contest.Operator, dry)
	servertest.Check(t, err)
	expectSentence(t, applied.Consequences, "stops waiting for phase main of names")
	w.expectMentions(403)
}

func TestPublishingTheFirstPhaseAloneIsAsFinal(t *testing.T) {
	w := startWorkshop(t)
	noDeadline := strings.Replace(namesPhase, ", closes: 2027-03-02 09:00 UTC", "", 1)
	w.mustApply("names", noDeadline)
	w.alpha.Run("names", w.run("names", 1))
	w.chair.Submit("/organize/tasks/names/phases/main/publish").Expect(303)
	w.expectMentions(200)
	_, err := w.apply("names", noDeadline+", {slug: again, feedback: none}")
	expectRefusal(t, err, "cannot be blind or rank teams")
}

func TestTheSecondTaskGivesItsFeedback(t *testing.T) {
	w := startWorkshop(t)
	w.mustApply("relations", strings.Replace(relationsPhase, "feedback: none", "feedback: scores", 1))
	w.alpha.Run("names", w.run("names", 1))
	w.closeNames()
	if w.alpha.Run("relations", w.run("relations", 1)).Score == nil {
		t.Error("the names, which have closed, hid a score on the relations")
	}
}

func TestAnUploadThatArrivedInTimeIsStoredAfterTheHandover(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	w, other := newWorkshop(t, at), servertest.Start(t, at)
	arrived, done := other.Runs.Arrive(t.Context(), "names")
	defer done()
	w.closeNames()
	other.Clock.Advance(day + 2*time.Minute)
	_, err := other.Runs.Submit(arrived, w.Viewer(w.alpha), "names", contest.Upload{File: w.run("names", 1)})
	servertest.Check(t, err)
	if entries := w.chair.Board("names", "").Entries; len(entries) != 1 {
		t.Errorf("the board has %v", entries)
	}
}

func TestAServerWithASlowClockTakesNothingAfterTheHandover(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	w, slow := newWorkshop(t, at), servertest.Start(t, at)
	run := w.alpha.Run("names", w.run("names", 1))
	w.closeNames()
	slow.Clock.Advance(day - time.Hour)
	alpha := slow.As(w.alpha.Token)
	alpha.Upload("names", w.run("names", 0)).Expect(403)
	alpha.Post(fmt.Sprint("/api/v1/runs/", run.ID, "/withdrawal"), "{}").Expect(403)
	grant := tasks.Grant{Phase: "main", TeamID: w.teamID(w.alpha), Closes: new(servertest.Epoch.Add(5 * day))}
	expectRefusal(t, slow.Tasks.Grant(t.Context(), contest.Operator, "names", grant), forGood)
}

func TestOfAGrantAndTheHandoverOnlyOneHappens(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		w, other := newWorkshop(t, at), servertest.Start(t, at)
		grant := tasks.Grant{Phase: "main", TeamID: w.teamID(w.alpha), Closes: new(servertest.Epoch.Add(5 * day))}
		other.Clock.Advance(day + time.Minute)
		var (
			both   sync.WaitGroup
			err    error
			status int
		)
		both.Go(func() { err = w.Tasks.Grant(t.Context(), contest.Operator, "names", grant) })
		both.Go(func() { status = other.Visitor().Get("/tasks/relations/splits/test").Status })
		both.Wait()
		if (err == nil) == (status == 200) {
			t.Errorf("the grant gave %v, and the download %d", err, status)
		}
	})
}
