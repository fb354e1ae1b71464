package contest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Visibility is what one viewer may see of one phase. The zero value is nothing.
type Visibility struct {
	// Portion is the documents on which scores show. Empty means no scores.
	Portion Portion
	// HiddenSince, if set, hides the score of every run that arrived from then on.
	HiddenSince time.Time
	// Baselines says that their runs show.
	Baselines bool
	// errors says that the gold shows beside a run's answers.
	errors bool
	// TotalsOnly hides scores by source and by slice, which would tell which documents the portion has.
	TotalsOnly bool
	// Note explains to users what is hidden.
	Note string
}

// The sentences of a Visibility's note.
const (
	noteBlind     = "This phase is blind: scores and ranks stay hidden until the organizers publish them."
	noteRest      = "They will be on the documents outside the public share, since teams could tune on it."
	noteShare     = "These scores are on a public share of about 30% of the documents. Final ranks will use the rest."
	noteBaselines = "A blind phase on the same documents hides the baselines until it is published."
	noteErrors    = "A run's errors wait too."
	noteUnderWay  = "A blind phase on the same documents is under way (%s, %s). " +
		"Any run sent since it began gets its score when that is published."
	noteTotalsOnly = "Scores by source and slice would tell which documents are in the share, so they wait."
)

// Visibility works out what the viewer may see of a phase's results.
func (policy Policy) Visibility(p *Phase) Visibility {
	var seen Visibility
	switch {
	case policy.Organizes(p.Task):
		return Visibility{Portion: p.FinalPortion(), Baselines: true, errors: true}
	case !p.AwaitsPublication():
		seen = Visibility{Portion: p.FinalPortion()}
	case p.Feedback == FeedbackPublicShare:
		seen = Visibility{Portion: Share, Note: noteShare}
	case p.FinalPortion() == Rest:
		return Visibility{Note: noteBlind + " " + noteRest}
	default:
		return Visibility{Note: noteBlind}
	}

	// Scores show, but a blind phase on the same gold may still hide some, and more besides.
	givesErrors := p.Feedback == FeedbackErrors || p.Task.GoldReleased
	other := policy.otherBlindPhase(p)
	switch {
	case !policy.GoldHidden(p.Task, p.Split):
		seen.Baselines = true
		seen.errors = givesErrors
	case other != nil:
		seen.HiddenSince = other.BlindSince()
		seen.addNote(fmt.Sprintf(noteUnderWay, other.Task.Slug, other.Slug))
	case p.AwaitsPublication():
		// The note has said that the phase is itself blind.
	case givesErrors:
		seen.addNote(noteBaselines + " " + noteErrors)
	default:
		seen.addNote(noteBaselines)
	}

	if p.Split == corpus.Test && p.Task.Handover != nil && !p.Competes() {
		seen.addNote(noteAnswersOut(p.Task.Handover))
	}
	if seen.Portion != Whole && policy.HidesShare(p.Task) {
		seen.TotalsOnly = true
		seen.addNote(noteTotalsOnly)
	}
	return seen
}

func (seen *Visibility) addNote(sentence string) {
	seen.Note = strings.TrimSpace(seen.Note + " " + sentence)
}

// otherBlindPhase returns a blind phase that is under way on the same gold as p, or nil: a team could score its runs
// for that phase by sending them to p. Of several it returns the one that began first.
func (policy Policy) otherBlindPhase(p *Phase) *Phase {
	if p.PublishedAt != nil {
		return nil // p takes no more runs, and its scores stay public
	}
	var first *Phase
	for _, blind := range p.Task.HiddenBy[p.Split] {
		if blind == p || !blind.underWay(policy.Now) || !p.Task.TellsOf(blind) {
			continue
		}
		if first == nil || blind.BlindSince().Before(first.BlindSince()) {
			first = blind
		}
	}
	return first
}

// HidesShare reports whether the viewer must not learn which documents are in a task's public
// share. That lasts until every phase that ranks without the share is published.
func (policy Policy) HidesShare(t *Task) bool {
	if policy.Organizes(t) {
		return false
	}
	return slices.ContainsFunc(t.Phases, func(p *Phase) bool {
		return p.AwaitsPublication() && p.FinalPortion() == Rest
	})
}

// ShowsScore reports whether a run's score shows.
func (seen Visibility) ShowsScore(run *Run) bool {
	switch {
	case seen.Portion == "":
		return false
	case run.Baseline != "":
		return seen.Baselines
	case seen.HiddenSince.IsZero():
		return true
	}
	return run.CreatedAt.Before(seen.HiddenSince)
}
