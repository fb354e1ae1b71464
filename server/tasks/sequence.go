package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file is the organizer's side of subtasks in sequence: what a change does to the time at which the gold mentions
// go out, and what is refused once they have.

// refuseReopening refuses a matched definition under which a team could gain from mentions that are out.
func refuseReopening(req *state.Request, old *contest.Task, d *taskfile.Definition, plan corpusPlan) error {
	h := old.Handover
	if test := plan.testSplit(); test != nil {
		h = old.Campaign.HandoverOf(d.Kind, &test.gold.Gold)
	} else if plan.imported != nil {
		h = nil
	}
	if h == nil || d.Corpus.Builtin != "" {
		return nil
	}
	for _, next := range d.Phases {
		was := old.PhaseBySlug(next.Was)
		if old.Handover == nil {
			was = nil // it was on other documents, and has no runs on these
		}
		settings := contest.PhaseRecord{Split: next.Split, Feedback: next.Feedback, Unranked: next.Unranked}
		switch {
		case was != nil && was.Split == next.Split && endsAs(was, next):
		case was != nil && was.Competes() && endsBefore(req.LastUpload(was), h):
			return contest.Errorf(contest.Conflict, "%s, so phase %s is closed for good: "+
				"its times, its feedback and its ranking cannot change.", h.InWords(), was.Slug)
		case !settings.Competes():
		case was == nil && endsBefore(lastMomentOf(next), h):
		default:
			const problem = "%s, so phase %s cannot be blind or rank teams on these documents. " +
				"Make it unranked, with scores as its feedback, or use another test split."
			return contest.Errorf(contest.Conflict, problem, h.InWords(), next.Slug)
		}
	}
	return nil
}

func lastMomentOf(p taskfile.Phase) *time.Time { return cmp.Or(p.LateUntil, p.Closes).Stored() }

func endsBefore(end *time.Time, h *contest.Handover) bool {
	return end != nil && end.Before(h.CreatedAt)
}

// refuseGrantAfterHandover lets by only a time before the mentions went out, which can excuse a late run.
func refuseGrantAfterHandover(p *contest.Phase, g Grant) error {
	if !p.EndedByHandover() || g.Runs == 0 && endsBefore(g.Closes, p.Task.Handover) {
		return nil
	}
	return p.Task.Handover.RefuseReopening(contest.Conflict, p.Slug)
}

// refuseHandedOverDocuments refuses a correction that would end a task's phases.
func refuseHandedOverDocuments(t *contest.Task, corrected *contest.Gold) error {
	h := t.Campaign.HandoverOf(t.Kind, corrected)
	if h == nil || t.Handover != nil || t.Origin.Builtin != "" {
		return nil
	}
	const problem = "%s, for a tenth or more of the corrected split's documents. Leave those out."
	return contest.Errorf(contest.Invalid, problem, h.InWords())
}

// consequencesForSequence tells what the transaction's changes so far do to when a campaign's gold mentions go out.
// They are final if the mentions could go out at once, since a download cannot be taken back.
func consequencesForSequence(req *state.Request, c *contest.Campaign) (consequences []string, final bool, err error) {
	if len(c.Tasks) == 0 {
		return nil, false, nil
	}
	after, err := req.Foresee()
	if err != nil {
		return nil, false, err
	}
	for _, t := range after.CampaignByID(c.ID).Tasks {
		was := req.TaskByID(t.ID)
		waited := was != nil && was.Wait != nil && !was.Draft
		switch {
		case t.Draft:
		case t.HandoverIsDue(req.Now):
			const text = "The test split of %s goes out at once, with the gold mentions. That closes %s for good."
			consequences = append(consequences, fmt.Sprintf(text, t.Slug, contest.PhasesInWords(t.Wait.For)))
			final = true
		case !waited:
		case t.Wait == nil && contest.SameGold(t.Gold(corpus.Test), was.Gold(corpus.Test)):
			const text = "The test split of %s, which lists the gold mentions, stops waiting for %s."
			consequences = append(consequences, fmt.Sprintf(text, t.Slug, contest.PhasesInWords(was.Wait.For)))
			final = true
		case t.Wait != nil && isDelayed(was, t):
			consequences = append(consequences, delayInWords(was, t))
			consequences = append(consequences, closedTooSoon(t)...)
		}
	}
	return consequences, final, nil
}

// isDelayed reports whether a test split waits longer for other phases than it did, and not just for its own.
func isDelayed(was, t *contest.Task) bool {
	from, to := was.Wait.Until, t.Wait.Until
	opensThen := func(p *contest.Phase) bool { return p.Opens != nil && sameTime(p.Opens, to) }
	return from != nil && (to == nil || to.After(*from)) && !slices.ContainsFunc(t.Phases, opensThen)
}

func delayInWords(was, t *contest.Task) string {
	from := was.Wait.Until.Format(contest.TimeInWords)
	if t.Wait.Until == nil {
		return fmt.Sprintf("The test split of %s was to go out on %s. It will wait, with no date.", t.Slug, from)
	}
	const text = "Every team gets the test split of %s on %s in place of %s, since it lists the gold mentions."
	return fmt.Sprintf(text, t.Slug, t.Wait.Until.Format(contest.TimeInWords), from)
}

// closedTooSoon names the phases of a waiting task that close before teams can have their split.
func closedTooSoon(t *contest.Task) (warnings []string) {
	for _, p := range t.Phases {
		if p.AwaitsMentions() && p.Closes != nil && t.Wait.Until != nil && p.Closes.Before(*t.Wait.Until) {
			const text = "Phase %s of %s closes on %s, before its test split goes out. Move its deadline."
			warnings = append(warnings, fmt.Sprintf(text, p.Slug, t.Slug, p.Closes.UTC().Format(contest.TimeInWords)))
		}
	}
	return warnings
}

// sequenceWarnings say what waits for what, and when, as far as that concerns t.
func sequenceWarnings(req *state.Request, t *contest.Task) (warnings []string) {
	ownPhase := func(p *contest.Phase) bool { return p.Task == t }
	for _, later := range t.Campaign.Tasks {
		if later == t || later.Wait != nil && slices.ContainsFunc(later.Wait.For, ownPhase) {
			warnings = append(warnings, waitInWords(req, later)...)
		}
	}
	return warnings
}

// waitInWords is empty unless the task's test split waits.
func waitInWords(req *state.Request, t *contest.Task) []string {
	if t.Wait == nil {
		return nil
	}
	text := fmt.Sprintf("The test split of %s goes out once %s", t.Slug, t.Wait.ClosedInWords())
	if t.Draft {
		text += " and it is no draft"
	} else if until := t.Wait.Until; until != nil {
		text += ", and as things stand on " + until.Format(contest.TimeInWords)
	}
	words := []string{text + ". It lists the gold mentions, so after that no grant or edit can give a team more time."}
	for _, p := range t.Wait.For {
		if reason := whyLonger(req, p); reason != "" {
			words = append(words, reason)
		}
	}
	return append(words, closedTooSoon(t)...)
}

// whyLonger says why the mentions wait beyond a phase's deadline, if they do.
func whyLonger(req *state.Request, p *contest.Phase) string {
	const wait = "The mentions wait for phase %s of %s"
	switch last := req.LastUpload(p); {
	case p.Task.Draft:
		return fmt.Sprintf(wait+" while that task is a draft.", p.Slug, p.Task.Slug)
	case last == nil && p.Blind():
		return fmt.Sprintf(wait+", which has no deadline. Give it one, or publish it.", p.Slug, p.Task.Slug)
	case last == nil:
		return fmt.Sprintf(wait+", which has no deadline. Give it one, or make it unranked.", p.Slug, p.Task.Slug)
	case last.After(*p.Closes):
		const text = wait + " until %s, because of extra time or late runs."
		return fmt.Sprintf(text, p.Slug, p.Task.Slug, last.Format(contest.TimeInWords))
	}
	return ""
}
