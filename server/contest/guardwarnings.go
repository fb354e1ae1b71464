package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file tells organizers what the guards do. Its counts come from the gold, so they are for nobody else.

// warnings tell an organizer how a task's phases and others on the same gold affect each other.
func (s *scene) warnings(t *task) []string {
	warnings := []string{}
	for _, blind := range t.phases {
		switch {
		case !blind.held():
		case blind.Split == corpus.Dev:
			const text = "Phase %s is blind, but the dev split's labels are in the train download."
			warnings = append(warnings, fmt.Sprintf(text, blind.Slug))
		case t.Origin.Builtin != "":
			const text = "Phase %s is blind, but the gold of %s is public. A real contest needs a test split of its own."
			warnings = append(warnings, fmt.Sprintf(text, blind.Slug, t.Origin.Builtin))
		}
	}
	for _, owner := range s.tasks {
		warnings = append(warnings, s.overlapWarnings(owner, t)...)
		for _, blind := range owner.phases {
			for _, other := range s.tasks {
				// The task itself is taken as it will be once it is no draft.
				concerned := owner == t && blind.held() || other == t && blind.guarding()
				if concerned && (other == t || !other.Draft) {
					warnings = append(warnings, silencedBy(blind, other)...)
				}
			}
		}
	}
	return warnings
}

// silencedBy says which of a task's phases give no feedback during a blind one.
func silencedBy(blind *phase, t *task) (warnings []string) {
	for _, p := range t.phases {
		if p == blind || p.PublishedAt != nil || p.Feedback == store.FeedbackNone {
			continue
		}
		var why string
		switch {
		case sameGold(blind.task.gold(blind.Split), t.gold(p.Split)):
			why = "it has the same gold"
		case slices.Contains(t.guards[p.Split], blind):
			why = "its scores could tell that phase's answers"
		default:
			continue
		}
		const text = "While the blind phase %s of %s is under way, runs sent to phase %s of %s get no feedback: %s."
		warnings = append(warnings, fmt.Sprintf(text, blind.Slug, blind.task.Slug, p.Slug, t.Slug, why))
	}
	return warnings
}

// overlapWarnings count the answers of owner's secret test split that lie elsewhere, as far as that concerns t.
func (s *scene) overlapWarnings(owner, t *task) (warnings []string) {
	blind := find(owner.phases, (*phase).secret)
	var out []string
	for _, o := range owner.overlaps.splits {
		if o.Given == 0 || owner != t && o.taskID != t.ID {
			continue
		}
		if o.held {
			warnings = append(warnings, s.heldWarning(blind, o))
		} else {
			out = append(out, fmt.Sprintf("%d in the %s split of %s", o.Given, o.split, s.taskByID(o.taskID).Slug))
		}
	}
	if len(out) == 0 {
		return warnings
	}
	const text = "Some of the %d %s in the blind test split of %s are also elsewhere: %s. " +
		"Teams can get %d in all, which is less than a tenth, so these splits are not held back for it."
	total := owner.overlaps.out
	return append(warnings, fmt.Sprintf(text, total.Answers, answersOf(owner), owner.Slug, strings.Join(out, ", "), total.Given))
}

func answersOf(t *task) string {
	if t.Kind == corpus.Entities {
		return "mentions"
	}
	return "interactions"
}

func (s *scene) heldWarning(blind *phase, o overlap) string {
	owner, t := blind.task, s.taskByID(o.taskID)
	text := fmt.Sprintf("The %s split of %s has %d of the %d %s in the blind test split of %s",
		o.split, t.Slug, o.Given, o.Answers, answersOf(owner), owner.Slug)
	if !o.TooLarge() {
		text += fmt.Sprintf(", and with other splits %d", o.together.Given)
	}
	var effect string
	switch {
	case o.split == corpus.Train:
		effect = "download the train split of %s or its dev split, or send runs on dev"
	case t.listsAnswersOf(owner):
		effect = "download the test split of %s, which lists the mentions, or send runs on it"
	default:
		effect = "get the test gold of %s, their errors on it, or its baselines' runs"
	}
	text += fmt.Sprintf(". Until phase %s of %s is published, teams cannot %s.", blind.Slug, owner.Slug, fmt.Sprintf(effect, t.Slug))
	if before := s.outBefore(blind, t, o.split); before != "" {
		text += " " + before
	}
	if t == owner {
		text += " To let it out, correct the gold with a test split that leaves out the repeated sentences."
	}
	return text
}

// outBefore says why teams may already have a split that is held back, if they may. No record of downloads is kept.
func (s *scene) outBefore(blind *phase, t *task, split string) string {
	if split == corpus.Test {
		if t.GoldWasReleased {
			return "That gold was released earlier, so teams may already have those answers."
		}
		opened := func(p *phase) bool { return p.Split == corpus.Test && p.opened(s.now) }
		if !t.listsAnswersOf(blind.task) || !slices.ContainsFunc(t.phases, opened) {
			return ""
		}
	}
	runs, err := s.db.CountRuns(store.Run{TaskID: t.ID})
	played := runs > 0 || err != nil // in doubt, warn
	if t.Draft && !played {
		return ""
	}
	imported := t.gold(corpus.Train).CreatedAt
	if imported.Before(blind.CreatedAt) || imported.Before(blind.task.gold(corpus.Train).CreatedAt) {
		return "That download was available before the blind phase was made, so teams may already have those answers."
	}
	corrected := blind.task.gold(corpus.Test).Version > 1 || blind.task.correction(corpus.Test) != nil
	if played || corrected || t == blind.task {
		return "Teams may have downloaded it before it was held back."
	}
	return ""
}
