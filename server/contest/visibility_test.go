package contest_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
)

// shown is what a viewer gets of a phase's results.
type shown struct {
	portion contest.Portion
	// early and late are the scores of runs sent on days 3 and 7.
	early, late bool
	baselines   bool
	// errors are those of a run of the viewer's own.
	errors     bool
	totalsOnly bool
}

func shownTo(catalog *contest.Catalog, v contest.Viewer) shown {
	seen := policyFor(catalog, v).Visibility(firstPhase(catalog))
	early := &contest.Run{TaskID: 1, TeamID: ownTeam, CreatedAt: *day(3)}
	return shown{
		portion:    seen.Portion,
		early:      seen.ShowsScore(early),
		late:       seen.ShowsScore(&contest.Run{TeamID: ownTeam, CreatedAt: *day(7)}),
		baselines:  seen.ShowsScore(&contest.Run{Baseline: "svm"}),
		errors:     policyFor(catalog, member).ReadPermissions(seen, early, contest.Access{}).SeeErrors,
		totalsOnly: seen.TotalsOnly,
	}
}

func TestVisibility(t *testing.T) {
	var (
		nothing     = shown{}
		allScores   = shown{portion: contest.Whole, early: true, late: true, baselines: true}
		everything  = shown{portion: contest.Whole, early: true, late: true, baselines: true, errors: true}
		noBaselines = shown{portion: contest.Whole, early: true, late: true}
		onlyEarly   = shown{portion: contest.Whole, early: true}

		closed         = phase{Feedback: contest.FeedbackNone, Closes: day(8)}
		publishedShare = phase{Feedback: contest.FeedbackPublicShare, PublishedAt: day(9)}
		played         = phase{Feedback: contest.FeedbackNone, Opens: day(5), GuardedSince: day(5)}
		postponed      = phase{Feedback: contest.FeedbackNone, Opens: day(20), GuardedSince: day(5)}
		earlierBlind   = phase{Feedback: contest.FeedbackNone, Opens: day(2)}
		addedBlind     = phase{Feedback: contest.FeedbackNone, CreatedAt: *day(5)}
	)
	besideSample := func(other task) []task { return []task{onSample(taskWith(withErrors)), onSample(other)} }
	for name, c := range map[string]struct {
		tasks []task // the phase in question is the first task's first
		want  shown
	}{
		"none":                {[]task{taskWith(blind)}, nothing},
		"none, closed":        {[]task{taskWith(closed)}, nothing},
		"none, published":     {[]task{taskWith(published)}, allScores},
		"none, gold released": {[]task{released(taskWith(published))}, everything},
		"scores":              {[]task{taskWith(scores)}, allScores},
		"errors":              {[]task{taskWith(withErrors)}, everything},
		"public share": {
			[]task{taskWith(share)},
			shown{portion: contest.Share, early: true, late: true, totalsOnly: true},
		},
		"public share, published": {
			[]task{taskWith(publishedShare)},
			shown{portion: contest.Rest, early: true, late: true, baselines: true},
		},
		"public share, beside a blind phase": {
			[]task{taskWith(share, blind)},
			shown{portion: contest.Share, early: true, totalsOnly: true},
		},
		"dev, beside a blind phase on test": {[]task{taskWith(practice, blind)}, everything},
		"beside a blind phase":              {[]task{taskWith(withErrors, blind)}, onlyEarly},
		"beside a blind phase added later":  {[]task{taskWith(withErrors, addedBlind)}, onlyEarly},
		"beside a blind phase yet to open":  {[]task{taskWith(withErrors, comingBlind)}, noBaselines},
		"beside a published phase":          {[]task{taskWith(withErrors, published)}, everything},
		"beside two blind phases": {
			[]task{taskWith(scores, blind, earlierBlind)},
			shown{portion: contest.Whole},
		},
		"published, beside a blind phase":         {[]task{taskWith(published, blind)}, noBaselines},
		"released, then taken back":               {[]task{released(taskWith(published, comingBlind))}, noBaselines},
		"another task is blind on other gold":     {[]task{taskWith(withErrors), taskWith(blind)}, everything},
		"another task is blind on the same gold":  {besideSample(taskWith(blind)), onlyEarly},
		"that task is a draft":                    {besideSample(draft(taskWith(blind))), everything},
		"that task was made a draft after a run":  {besideSample(draft(taskWith(played))), onlyEarly},
		"that task's times were moved after runs": {besideSample(taskWith(postponed)), onlyEarly},
	} {
		t.Run(name, func(t *testing.T) {
			catalog := newCatalog(t, c.tasks...)
			for who, v := range nonOrganizers {
				expect(t, who, shownTo(catalog, v), c.want)
			}

			finalScores := everything
			if firstPhase(catalog).Feedback == contest.FeedbackPublicShare {
				finalScores.portion = contest.Rest
			}
			expect(t, "organizer", shownTo(catalog, organizer), finalScores)

			note := policyFor(catalog, member).Visibility(firstPhase(catalog)).Note
			expect(t, "a note says that something is hidden", note != "", !c.want.baselines)
		})
	}
}

func TestPortions(t *testing.T) {
	for _, c := range []struct {
		feedback        contest.Feedback
		afterShare      bool
		choosing, final contest.Portion
	}{
		{contest.FeedbackNone, false, contest.Whole, contest.Whole},
		{contest.FeedbackNone, true, contest.Rest, contest.Rest},
		{contest.FeedbackPublicShare, false, contest.Share, contest.Rest},
		{contest.FeedbackScores, false, contest.Whole, contest.Whole},
		{contest.FeedbackScores, true, contest.Whole, contest.Whole},
		{contest.FeedbackErrors, true, contest.Whole, contest.Whole},
	} {
		p := contest.Phase{PhaseRecord: phase{Feedback: c.feedback, RanksOnRest: c.afterShare}}
		if p.ChoosingPortion() != c.choosing || p.FinalPortion() != c.final {
			t.Errorf("%+v: chooses on %s, and ranks on %s", c, p.ChoosingPortion(), p.FinalPortion())
		}
	}
}

func TestTheShareIsSecretUntilEveryPhaseThatLeavesItOutIsPublished(t *testing.T) {
	publishedShare := phase{Feedback: contest.FeedbackPublicShare, PublishedAt: day(9)}
	final := phase{Feedback: contest.FeedbackNone, RanksOnRest: true, Opens: day(20)}
	catalog := newCatalog(t, taskWith(publishedShare, final))
	expect(t, "member", shownTo(catalog, member).totalsOnly, true)
	expect(t, "organizer", shownTo(catalog, organizer).totalsOnly, false)

	final.PublishedAt = day(9)
	expect(t, "once published", shownTo(newCatalog(t, taskWith(publishedShare, final)), member).totalsOnly, false)
}
