package tasks_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const (
	stopsWaiting = "which lists the gold mentions, stops waiting for phase main of names"
	wentOut      = "The gold mentions went out on"
)

func (w *workshop) expectLoggedOnce() {
	w.t.Helper()
	log := w.chair.Get("/api/v1/campaigns/workshop/log").Expect(200).Text()
	if strings.Count(log, wentOut) != 1 || !strings.Contains(log, `"who":"The server","what":"`+wentOut) {
		w.t.Errorf("the log should tell once of the mentions: %s", log)
	}
}

func TestTheAuditLogTellsWhenTheMentionsWentOut(t *testing.T) {
	w := startWorkshop(t)
	w.mustApply("names2", namesPhase)
	w.chair.Get("/api/v1/campaigns/workshop/log").Lacks(wentOut)
	w.closeNames()
	w.expectLoggedOnce()
}

func TestACampaignWhoseMentionsWentOutCanBeDeleted(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		w, other := newWorkshop(t, at), servertest.Start(t, at)
		w.closeNames()
		other.Visitor().Get("/tasks/names").Expect(200)
		for _, slug := range []string{"names", "relations"} {
			servertest.Check(t, w.Tasks.Delete(t.Context(), contest.Operator, slug))
		}
		servertest.Check(t, w.Campaigns.Delete(t.Context(), contest.Operator, "workshop"))
		w.alpha.Get("/api/v1/tasks").Expect(200)
		other.Visitor().Get("/api/v1/tasks").Expect(200)

		w.ApplyCampaign("slug: workshop\ntitle: Again")
		w.mustApply("names", strings.Replace(namesPhase, "03-02", "03-05", 1))
	})
}

func TestDeletingTheFirstTaskAsksAndIsFinal(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		w := newWorkshop(t, at)
		w.chair.Delete("/api/v1/tasks/names").Expect(422).Has("deleted for good", stopsWaiting, "goes out at once")
		asked := w.chair.Submit("/organize/tasks/names/delete").Has(stopsWaiting)
		w.expectMentions(403)
		asked.Confirm().Expect(303)
		w.expectMentions(200)
		w.expectLoggedOnce()
		_, err := w.apply("names", namesPhase)
		expectRefusal(t, err, "cannot be blind or rank teams")
	})
}

func TestTheFirstTaskCanBeMadeAgainWhileNoMentionsAreOut(t *testing.T) {
	w := startWorkshop(t)
	w.mustApply("relations", strings.Replace(relationsPhase, "03-01", "03-04", 1))
	w.chair.Delete("/api/v1/tasks/names").Expect(422).Has(stopsWaiting).Lacks("at once")
	w.chair.Delete("/api/v1/tasks/names?confirm=true").Expect(204)
	if applied := w.mustApply("names", namesPhase); len(applied.Consequences) > 0 {
		t.Error(applied.Consequences)
	}
	w.alpha.Run("names", w.run("names", 0))
}

func TestDeletingTheLastTeamWithTimeAsks(t *testing.T) {
	w := startWorkshop(t)
	servertest.Check(t, w.grantTime(w.beta, 5*day))
	w.Clock.Advance(2 * day)
	team := fmt.Sprint("/api/v1/teams/", w.teamID(w.beta))
	w.chair.Delete(team).Expect(422).Has("Team Beta will be deleted", "goes out at once, with the gold mentions")
	w.expectMentions(403)
	w.chair.Delete(team + "?confirm=true").Expect(204)
	w.expectMentions(200)
}

func TestPublishingAsksWhileARankedPhaseGoesOn(t *testing.T) {
	w := startWorkshop(t)
	w.mustApply("names", namesPhase+", {slug: second, feedback: scores, closes: 2027-03-04 09:00 UTC}")
	w.Clock.Advance(day + time.Minute)
	const publication = "/api/v1/tasks/names/phases/main/publication"
	w.chair.Post(publication, "").Expect(422).Has("use the mentions in phase second of names")
	w.expectMentions(403)

	w.mustApply("relations", strings.Replace(relationsPhase, "03-01", "03-05", 1))
	w.chair.Post(publication, "").Expect(204)
}

func TestShowingAClosedPhasesScoresReopensNothing(t *testing.T) {
	w := startWorkshop(t)
	closedWithScores := strings.NewReplacer("feedback: none", "feedback: scores", "03-02 09:00", "03-01 01:00")
	w.mustApply("names", closedWithScores.Replace(namesPhase))
	w.expectMentions(200)
	_, err := w.apply("names", namesPhase)
	expectRefusal(t, err, forGood)
}

func TestAPhaseThatBecomesBlindAfterItsMentionsAsks(t *testing.T) {
	w := startWorkshop(t)
	applied := w.mustApply("names", strings.Replace(namesPhase, "feedback: none", "feedback: scores", 1))
	expectSentence(t, applied.Consequences, "use the mentions in phase main of names")
	w.expectMentions(200)
	applied = w.mustApply("names", namesPhase)
	expectSentence(t, applied.Consequences, "the test split of relations is out and lists the gold mentions")
}
