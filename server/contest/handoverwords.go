package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file tells teams what waits for what, and when. It names no draft, and no team that has extra time.

// HandoverOpening is how the words for a handover begin.
const HandoverOpening = "The gold mentions went out on "

// InWords is a clause such as "The gold mentions went out on 1 Mar 2027, 09:00 UTC with the test split of pairs".
func (h *Handover) InWords() string {
	const words = HandoverOpening + "%s with the test split of %s"
	return fmt.Sprintf(words, h.CreatedAt.UTC().Format(TimeInWords), h.WithTask)
}

// RefuseReopening is the answer to anything that would give a team more of a phase that the handover has ended.
func (h *Handover) RefuseReopening(code Code, phase string) error {
	return Errorf(code, "%s, so phase %s is closed for good.", h.InWords(), phase)
}

// PhasesInWords is such as "phase main of names and phase main of concepts".
func PhasesInWords(phases []*Phase) string {
	names := make([]string, len(phases))
	for i, p := range phases {
		names[i] = fmt.Sprintf("phase %s of %s", p.Slug, p.Task.Slug)
	}
	return strings.Join(names, " and ")
}

// ClosedInWords is what must happen first, such as "phase main of names has closed for every team".
func (w *Wait) ClosedInWords() string {
	if len(w.For) > 1 {
		return PhasesInWords(w.For) + " have closed for every team"
	}
	return PhasesInWords(w.For) + " has closed for every team"
}

// whyWaiting is the reason that a task with a Wait gives for keeping its test split.
func whyWaiting(t *Task) string {
	const cause = "The test split lists the gold mentions, which a blind phase asks for."
	if slices.ContainsFunc(t.Wait.For, func(p *Phase) bool { return p.Task.Draft }) {
		return cause + " It comes out when that is over."
	}
	if t.Wait.Until == nil {
		return fmt.Sprintf("%s It comes out once %s, or has been published.", cause, t.Wait.ClosedInWords())
	}
	const words = "%s It comes out once %s, and as things stand on %s."
	return fmt.Sprintf(words, cause, t.Wait.ClosedInWords(), t.Wait.Until.Format(TimeInWords))
}

// AwaitsMentions reports whether the phase cannot take runs, because teams must still wait for its split.
func (p *Phase) AwaitsMentions() bool { return p.Split == corpus.Test && p.Task.Wait != nil }

// describeSequence adds to a phase's view what its place among subtasks in sequence means for it.
func (policy Policy) describeSequence(p *Phase, view *PhaseView) {
	switch h := p.Task.Handover; {
	case p.Split != corpus.Test:
	case p.AwaitsMentions() && (view.TakesRuns() || view.State == Upcoming):
		view.State, view.AwaitsMentions, view.Note = Upcoming, true, whyWaiting(p.Task)
		if until := p.Task.Wait.Until; until != nil && until.After(p.start()) {
			view.Opens = until
		}
	case p.EndedByHandover():
		view.Note = h.InWords() + ", so this phase is closed for good."
		if view.State != Published {
			view.State = Closed
		}
	case h != nil:
		view.Note = noteAnswersOut(h)
	default:
		view.Note = policy.whatFollows(p)
	}
}

func noteAnswersOut(h *Handover) string { return h.InWords() + ". Runs sent since may have used them." }

func (policy Policy) whatFollows(p *Phase) string {
	for _, later := range policy.waiting {
		if slices.Contains(later.Wait.For, p) && policy.SeesTask(later) {
			const words = "The gold mentions go out with the test split of %s, " +
				"but not before this phase has closed for every team."
			return fmt.Sprintf(words, later.Slug)
		}
	}
	return ""
}
