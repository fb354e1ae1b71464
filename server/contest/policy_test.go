package contest_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

func TestRoles(t *testing.T) {
	const logIn, forbidden = contest.Unauthenticated, contest.Forbidden
	for name, c := range map[string]struct {
		viewer                 contest.Viewer
		login, team, organizer contest.Code
	}{
		"visitor":   {visitor, logIn, logIn, logIn},
		"teamless":  {teamless, "", forbidden, forbidden},
		"member":    {member, "", "", forbidden},
		"preview":   {preview, "", "", forbidden},
		"organizer": {organizer, "", forbidden, ""},
		"admin":     {admin, "", forbidden, ""},
		"lecturer":  {lecturer, "", forbidden, forbidden},
		"student":   {student, "", forbidden, forbidden},
		"operator":  {contest.Operator, logIn, logIn, ""},
	} {
		expect(t, name+", login", codeOf(c.viewer.RequireLogin()), c.login)
		catalog := newCatalog(t)
		policy := policyFor(catalog, c.viewer)
		_, err := policy.OwnTeam(home(catalog))
		expect(t, name+", team", codeOf(err), c.team)
		expect(t, name+", organizer", codeOf(policy.RequireOrganizer(home(catalog))), c.organizer)
	}
}

func TestAnonymousTellsKindsOfViewerApartButNotPeople(t *testing.T) {
	type kind struct {
		viewer contest.Viewer
		role   contest.Role
	}
	catalog := newCatalog(t)
	kindOf := func(v contest.Viewer) kind {
		return kind{v.Anonymous(), policyFor(catalog, v).Role(home(catalog)).Anonymous()}
	}
	expect(t, "two teams' members", kindOf(member), kindOf(rival))
	kinds := map[kind]bool{}
	for _, v := range []contest.Viewer{visitor, teamless, member, preview, organizer, admin} {
		kinds[kindOf(v)] = true
	}
	expect(t, "kinds", len(kinds), 6)
}

func TestOnlyOrganizersFindADraft(t *testing.T) {
	catalog := newCatalog(t, taskWith(scores), draft(taskWith(scores)))
	find := func(v contest.Viewer, taskSlug, phaseSlug string) contest.Code {
		_, err := policyFor(catalog, v).Phase(taskSlug, phaseSlug)
		return codeOf(err)
	}
	for who, v := range nonOrganizers {
		expect(t, who+", task", find(v, "task1", "phase1"), "")
		expect(t, who+", draft", find(v, "task2", "phase1"), contest.NotFound)
	}
	expect(t, "organizer, draft", find(organizer, "task2", ""), "")
	expect(t, "no such task", find(organizer, "task3", ""), contest.NotFound)
	expect(t, "no such phase", find(organizer, "task1", "phase2"), contest.NotFound)
}

// download says how much of a split a viewer gets.
func download(policy contest.Policy, t *contest.Task, name string) string {
	split := policy.DescribeSplit(t, name)
	switch {
	case split.GoldOut:
		return "gold"
	case split.Interactions != nil || split.ByType != nil:
		return "text and label counts"
	case split.Out:
		return "text"
	}
	return "nothing"
}

func TestDownloads(t *testing.T) {
	opensNow := phase{Feedback: contest.FeedbackNone, Opens: &now}
	for name, c := range map[string]struct {
		task task
		test string
	}{
		"no phase on test":         {taskWith(practice), "nothing"},
		"before the phase opens":   {taskWith(practice, comingBlind), "nothing"},
		"as it opens":              {taskWith(opensNow), "text"},
		"blind":                    {taskWith(blind), "text"},
		"public share":             {taskWith(share), "text"},
		"an earlier phase is open": {taskWith(scores, comingBlind), "text"},
		"scores":                   {taskWith(scores), "text and label counts"},
		"published":                {taskWith(published), "text and label counts"},
		"released":                 {released(taskWith(published)), "gold"},
		"a later blind phase":      {released(taskWith(published, comingBlind)), "text"},
	} {
		t.Run(name, func(t *testing.T) {
			catalog := newCatalog(t, c.task)
			for who, v := range nonOrganizers {
				policy := policyFor(catalog, v)
				expect(t, who+", train", download(policy, catalog.Tasks[0], corpus.Train), "gold")
				expect(t, who+", dev", download(policy, catalog.Tasks[0], corpus.Dev), "gold")
				expect(t, who+", test", download(policy, catalog.Tasks[0], corpus.Test), c.test)
			}
			expect(t, "organizer", download(policyFor(catalog, organizer), catalog.Tasks[0], corpus.Test), "gold")
		})
	}
}

func TestABlindSplitCountsMentionsOnlyIfItListsThem(t *testing.T) {
	for kind, want := range map[corpus.Kind]bool{corpus.Detection: true, corpus.Entities: false} {
		spec := taskWith(blind)
		spec.Kind = kind
		catalog := newCatalog(t, spec)
		split := policyFor(catalog, member).DescribeSplit(catalog.Tasks[0], corpus.Test)
		expect(t, string(kind), split.Mentions != nil, want)
	}
}

// reach says how much of a run a viewer gets. Each answer includes those after it.
func reach(policy contest.Policy, run *contest.Run, access contest.Access) string {
	seen := policy.Visibility(firstPhase(policy.Catalog))
	can := policy.ReadPermissions(seen, run, access)
	switch {
	case can.SeeErrors:
		return "errors"
	case can.ReadFile:
		return "file"
	case policy.SeesRun(seen, run):
		return "run"
	}
	return "nothing"
}

func TestRuns(t *testing.T) {
	scored := contest.Run{TeamID: ownTeam, State: contest.RunScored}
	withdrawn := contest.Run{TeamID: ownTeam, State: contest.RunWithdrawn}
	disqualified := contest.Run{TeamID: ownTeam, State: contest.RunDisqualified}
	baseline := contest.Run{Baseline: "svm", State: contest.RunScored}
	comingScores := phase{Feedback: contest.FeedbackScores, Opens: day(20)}
	for name, c := range map[string]struct {
		task         task
		run          contest.Run
		team, others string
	}{
		"blind":                     {taskWith(blind), scored, "file", "nothing"},
		"public share":              {taskWith(share), scored, "file", "run"},
		"scores":                    {taskWith(scores), scored, "file", "run"},
		"errors":                    {taskWith(withErrors), scored, "errors", "run"},
		"published":                 {taskWith(published), scored, "file", "run"},
		"released":                  {released(taskWith(published)), scored, "errors", "run"},
		"beside a blind phase":      {taskWith(withErrors, blind), scored, "file", "nothing"},
		"withdrawn":                 {taskWith(scores), withdrawn, "file", "nothing"},
		"disqualified":              {taskWith(scores), disqualified, "file", "nothing"},
		"baseline, blind":           {taskWith(blind), baseline, "nothing", "nothing"},
		"baseline, public share":    {taskWith(share), baseline, "nothing", "nothing"},
		"baseline, split not out":   {taskWith(comingScores), baseline, "run", "run"},
		"baseline, scores":          {taskWith(scores), baseline, "file", "file"},
		"baseline, scores + errors": {taskWith(withErrors), baseline, "errors", "errors"},
	} {
		t.Run(name, func(t *testing.T) {
			catalog := newCatalog(t, c.task)
			c.run.TaskID, c.run.Split, c.run.CreatedAt = 1, corpus.Test, *day(7)
			admitted := contest.Access{Admitted: true}
			for who, v := range nonOrganizers {
				want := c.others
				if v == member || v == preview {
					want = c.team
				}
				expect(t, who, reach(policyFor(catalog, v), &c.run, admitted), want)
			}
			expect(t, "organizer", reach(policyFor(catalog, organizer), &c.run, admitted), "errors")
		})
	}
}

func TestABaselinesFileIsForThoseWhoMayHaveTheData(t *testing.T) {
	run := &contest.Run{Baseline: "svm", TaskID: 1, Split: corpus.Test, State: contest.RunScored}
	policy := policyFor(newCatalog(t, taskWith(withErrors)), member)
	expect(t, "not admitted", reach(policy, run, contest.Access{}), "run")
}

func TestOnlyOrganizersSeeAProposedCorrection(t *testing.T) {
	catalog := newCatalog(t, task{phases: []phase{scores}, proposed: documents(0, 100)})
	p := firstPhase(catalog)
	for who, v := range nonOrganizers {
		expect(t, who, fmt.Sprint(policyFor(catalog, v).GoldVersions(p)), "[1]")
		_, err := policyFor(catalog, v).GoldVersion(p, 2)
		expect(t, who, codeOf(err), contest.NotFound)
	}
	expect(t, "organizer", fmt.Sprint(policyFor(catalog, organizer).GoldVersions(p)), "[1 2]")
}

func TestDefaultPhase(t *testing.T) {
	opens := func(n int) phase { return phase{Opens: day(n)} }
	for name, c := range map[string]struct {
		phases []phase
		want   string
	}{
		"the one that opened last":    {[]phase{opens(2), opens(6), opens(4)}, "phase2"},
		"not one yet to open":         {[]phase{opens(2), opens(20)}, "phase1"},
		"not one on dev":              {[]phase{opens(2), {Split: corpus.Dev, Opens: day(6)}}, "phase1"},
		"one added for later systems": {[]phase{published, {CreatedAt: *day(9)}}, "phase2"},
		"not one that was always on":  {[]phase{opens(2), {}}, "phase1"},
		"before any, the first due":   {[]phase{practice, opens(25), opens(20)}, "phase3"},
		"with none on test":           {[]phase{practice, practice}, "phase1"},
	} {
		expect(t, name, newCatalog(t, taskWith(c.phases...)).Tasks[0].DefaultPhase(now).Slug, c.want)
	}
}
