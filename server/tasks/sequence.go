package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file is the organizer's side of subtasks in sequence: when the gold mentions go out,
// and what is refused once they have.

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
	return append(words, t.ClosedTooSoon()...)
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
