package contest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file says what an organizer's change does to the time at which the gold mentions go out.

// A SequenceChange is what follows from a change for a campaign's subtasks in sequence.
type SequenceChange struct {
	Consequences []string
	// Final says that the mentions could go out by it. A download cannot be taken back.
	Final bool
	// Handovers must be stored with the change, since it lets their mentions out.
	Handovers []Handover
}

func (change *SequenceChange) tellFinal(format string, args ...any) {
	change.Final = true
	change.Consequences = append(change.Consequences, fmt.Sprintf(format, args...))
}

// SequenceChangeTo compares a campaign with what a later catalog has of it.
func (policy Policy) SequenceChangeTo(after *Catalog, c *Campaign) SequenceChange {
	var change SequenceChange
	for _, t := range after.CampaignByID(c.ID).Tasks {
		was := policy.TaskByID(t.ID)
		waited := was != nil && was.Wait != nil && !was.Draft
		switch {
		case t.Draft:
		case t.HandoverIsDue(policy.Now):
			const text = "The test split of %s goes out at once, with the gold mentions. That closes %s for good."
			change.tellFinal(text, t.Slug, PhasesInWords(t.Wait.For))
		case !waited:
		case t.Wait == nil && SameGold(t.Gold(corpus.Test), was.Gold(corpus.Test)):
			change.endWait(after, t, was.Wait, policy.Now)
		case t.Wait != nil && isDelayed(was, t):
			change.Consequences = append(change.Consequences, delayInWords(was, t))
			change.Consequences = append(change.Consequences, t.ClosedTooSoon()...)
		}
	}
	return change
}

// endWait is for a wait that ends because no blind phase is left: it was published, deleted or made to show scores.
func (change *SequenceChange) endWait(after *Catalog, later *Task, wait *Wait, now time.Time) {
	out, opens := firstOpening(later)
	atOnce := opens && !out.After(now)
	if atOnce {
		out = now
	}
	var goingOn []*Phase
	published, removed := false, false
	for _, was := range wait.For {
		p := after.stillOnDocuments(was, wait)
		published = published || p != nil && p.PublishedAt != nil
		removed = removed || p == nil
		if p != nil && after.competesAfter(p, out) {
			goingOn = append(goingOn, p)
		}
	}
	// That a publication lets the mentions out is no news.
	if !published || removed || len(goingOn) > 0 {
		const text = "The test split of %s, which lists the gold mentions, stops waiting for %s."
		change.tellFinal(text, later.Slug, PhasesInWords(wait.For))
	}
	if len(goingOn) > 0 {
		change.tellFinal("Teams will be able to use the mentions in %s, and be ranked. "+
			"To prevent that, first close it or make it unranked.", PhasesInWords(goingOn))
		return
	}
	if !atOnce {
		return
	}
	if !published {
		change.tellFinal("It goes out at once, and then no phase that asks for those mentions can be blind or ranked.")
	}
	for _, h := range wait.handovers {
		h.CreatedAt = now
		change.Handovers = append(change.Handovers, h)
	}
}

// stillOnDocuments finds an earlier catalog's phase, unless it is gone or its task has another test split.
func (c *Catalog) stillOnDocuments(was *Phase, wait *Wait) *Phase {
	t := c.TaskByID(was.TaskID)
	if t == nil || !slices.ContainsFunc(wait.handovers, func(h Handover) bool { return h.coversTask(t) }) {
		return nil
	}
	return t.PhaseByID(was.ID)
}

// competesAfter reports whether a team could gain in the phase from mentions that go out at this moment.
func (c *Catalog) competesAfter(p *Phase, out time.Time) bool {
	last := c.LastUpload(p)
	return p.Competes() && (last == nil || last.After(out))
}

// isDelayed reports whether a test split waits longer for other phases than it did, and not just for its own.
func isDelayed(was, t *Task) bool {
	from, to := was.Wait.Until, t.Wait.Until
	opensThen := func(p *Phase) bool { return p.Opens != nil && to != nil && p.Opens.Equal(*to) }
	return from != nil && (to == nil || to.After(*from)) && !slices.ContainsFunc(t.Phases, opensThen)
}

func delayInWords(was, t *Task) string {
	from := was.Wait.Until.Format(TimeInWords)
	if t.Wait.Until == nil {
		return fmt.Sprintf("The test split of %s was to go out on %s. It will wait, with no date.", t.Slug, from)
	}
	const text = "Every team gets the test split of %s on %s in place of %s, since it lists the gold mentions."
	return fmt.Sprintf(text, t.Slug, t.Wait.Until.Format(TimeInWords), from)
}

// ClosedTooSoon names the phases of a waiting task that close before teams can have their split.
func (t *Task) ClosedTooSoon() (warnings []string) {
	for _, p := range t.Phases {
		if p.AwaitsMentions() && p.Closes != nil && t.Wait.Until != nil && p.Closes.Before(*t.Wait.Until) {
			const text = "Phase %s of %s closes on %s, before its test split goes out. Move its deadline."
			warnings = append(warnings, fmt.Sprintf(text, p.Slug, t.Slug, p.Closes.UTC().Format(TimeInWords)))
		}
	}
	return warnings
}

// MentionsOutWith finds a task whose test split teams can get, and which lists what a task of this kind would ask of
// another test split. It is for mentions that waited for nothing, and so have no Handover.
func (policy Policy) MentionsOutWith(c *Campaign, kind corpus.Kind, test *Gold) *Task {
	if test == nil || c.HandoverOf(kind, test) != nil {
		return nil
	}
	teams := policy
	teams.Viewer = AsTeam(c, 0)
	return find(c.Tasks, func(t *Task) bool {
		theirs := t.Gold(corpus.Test)
		if theirs == nil || !t.Spec.GiveMentions && !t.Kind.GivesMentions() {
			return false
		}
		listed := Handover{Concepts: t.Spec.GiveMentions, Texts: theirs.Texts}
		return listed.covers(kind, test) && teams.SeesTask(t) && teams.SeesSplit(t, corpus.Test)
	})
}
