package tasks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/english"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// This file tells organizers what the guards do. Its counts come from the gold, so they are for nobody else.

// warningsFor tell an organizer how a task's phases and others on the same gold affect each other.
func warningsFor(req *state.Request, t *contest.Task) []string {
	warnings := []string{}
	for _, p := range t.Phases {
		if p.AwaitsTest() {
			const text = "Phase %s cannot open until you add the test split, in the settings or the task file."
			warnings = append(warnings, fmt.Sprintf(text, p.Slug))
		}
	}
	for _, blind := range t.Phases {
		switch {
		case !blind.AwaitsPublication():
		case blind.Split == corpus.Dev:
			const text = "Phase %s is blind, but the dev split's labels are in the train download."
			warnings = append(warnings, fmt.Sprintf(text, blind.Slug))
		case t.Origin.Builtin != "":
			const text = "Phase %s is blind, but the gold of %s is public. " +
				"A real contest needs a test split of its own."
			warnings = append(warnings, fmt.Sprintf(text, blind.Slug, t.Origin.Builtin))
		}
	}
	warnings = append(warnings, sequenceWarnings(req, t)...)
	for _, owner := range t.Campaign.Tasks {
		warnings = append(warnings, overlapWarnings(req, owner, t)...)
		for _, blind := range owner.Phases {
			for _, other := range t.Campaign.Tasks {
				// The task itself is taken as it will be once it is no draft.
				concerned := owner == t && blind.AwaitsPublication() || other == t && blind.GuardsGold()
				if concerned && (other == t || !other.Draft) {
					warnings = append(warnings, silencedBy(blind, other)...)
				}
			}
		}
	}
	return warnings
}

// silencedBy says which of a task's phases give no feedback during a blind one.
func silencedBy(blind *contest.Phase, t *contest.Task) (warnings []string) {
	for _, p := range t.Phases {
		if p == blind || p.PublishedAt != nil || p.Feedback == contest.FeedbackNone || !t.TellsOf(blind) {
			continue
		}
		var why string
		switch {
		case contest.SameGold(blind.Task.Gold(blind.Split), t.Gold(p.Split)):
			why = "it has the same gold"
		case slices.Contains(t.HiddenBy[p.Split], blind):
			why = "its scores could tell that phase's answers"
		default:
			continue
		}
		const text = "While the blind phase %s of %s is under way, runs sent to phase %s of %s get no feedback: %s."
		warnings = append(warnings, fmt.Sprintf(text, blind.Slug, blind.Task.Slug, p.Slug, t.Slug, why))
	}
	return warnings
}

// overlapWarnings count the answers of owner's secret test split that lie elsewhere, as far as that concerns t.
func overlapWarnings(req *state.Request, owner, t *contest.Task) (warnings []string) {
	blind := slices.IndexFunc(owner.Phases, (*contest.Phase).KeepsTestSecret)
	var out []string
	for _, o := range owner.Overlaps.Splits {
		if o.Given == 0 || owner != t && o.TaskID != t.ID {
			continue
		}
		if o.HeldBack {
			warnings = append(warnings, heldWarning(req, owner.Phases[blind], o))
		} else {
			slug := req.TaskByID(o.TaskID).Slug
			out = append(out, english.Sprintf("%d in the %s split of %s", o.Given, o.Split, slug))
		}
	}
	if len(out) == 0 {
		return warnings
	}
	const text = "Some of the %d %s in the blind test split of %s are also elsewhere: %s. " +
		"Teams can get %d in all, which is less than a tenth, so these splits are not held back for it."
	total := owner.Overlaps.Out
	places := strings.Join(out, ", ")
	return append(warnings, english.Sprintf(text, total.Answers, answersOf(owner), owner.Slug, places, total.Given))
}

func answersOf(t *contest.Task) string {
	switch {
	case t.Kind.AsksConcepts():
		return "concepts"
	case !t.Kind.AsksRelations():
		return "mentions"
	case t.Kind.AsksMentions():
		return "mentions and " + t.Spec.Words().Relations
	}
	return t.Spec.Words().Relations
}

func heldWarning(req *state.Request, blind *contest.Phase, o contest.SplitOverlap) string {
	owner, t := blind.Task, req.TaskByID(o.TaskID)
	text := english.Sprintf("The %s split of %s has %d of the %d %s in the blind test split of %s",
		o.Split, t.Slug, o.Given, o.Answers, answersOf(owner), owner.Slug)
	if !o.TooLarge() {
		text += english.Sprintf(", and with other splits %d", o.Together.Given)
	}
	until := "is published"
	var effect string
	switch {
	case o.Split == corpus.Train:
		effect = "download the train split of %s or its dev split, or send runs on dev"
	case t.ListsAnswersOf(owner) && owner.Handover == nil:
		until = "has closed for every team"
		effect = "download the test split of %s, which lists the mentions, or send runs on it"
	default:
		effect = "get the test gold of %s, their errors on it, or its baselines' runs"
	}
	forbidden := fmt.Sprintf(effect, t.Slug)
	text += fmt.Sprintf(". Until phase %s of %s %s, teams cannot %s.", blind.Slug, owner.Slug, until, forbidden)
	if before := outBefore(req, blind, t, o.Split); before != "" {
		text += " " + before
	}
	if t == owner {
		text += " To let it out, correct the gold with a test split that leaves out the repeated sentences."
	}
	return text
}

// outBefore says why teams may already have a split that is held back, if they may. No record of downloads is kept.
func outBefore(req *state.Request, blind *contest.Phase, t *contest.Task, split string) string {
	if split == corpus.Test {
		if t.GoldWasReleased {
			return "That gold was released earlier, so teams may already have those answers."
		}
		if blind.Task.Handover != nil {
			return "" // the phase had closed
		}
		opened := func(p *contest.Phase) bool { return p.Split == corpus.Test && p.Opened(req.Now) }
		if !t.ListsAnswersOf(blind.Task) || !slices.ContainsFunc(t.Phases, opened) {
			return ""
		}
	}
	runs, err := req.DB.CountRunsInTask(t.ID)
	played := runs > 0 || err != nil // in doubt, warn
	if t.Draft && !played {
		return ""
	}
	imported := t.Gold(corpus.Train).CreatedAt
	if imported.Before(blind.CreatedAt) || imported.Before(firstTest(blind.Task).CreatedAt) {
		return "That download was available before the blind phase was made, so teams may already have those answers."
	}
	corrected := blind.Task.Gold(corpus.Test).Version > 1 || blind.Task.Correction(corpus.Test) != nil
	if played || corrected || t == blind.Task {
		return "Teams may have downloaded it before it was held back."
	}
	return ""
}

// firstTest is the test gold of a task that has one, as it was before any correction.
func firstTest(t *contest.Task) *contest.Gold {
	return t.Golds[slices.IndexFunc(t.Golds, func(g *contest.Gold) bool { return g.Split == corpus.Test })]
}
