package contest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file finds the other places that hold a blind phase's gold. The policy says what follows for them.

// guarding reports whether the phase keeps its gold secret everywhere. A draft's does only if teams have played in it.
func (p *phase) guarding() bool { return p.held() && (!p.task.Draft || p.GuardedSince != nil) }

// guardedSince is the time from which runs sent next door could be this phase's own.
func (p *phase) guardedSince() time.Time {
	since := p.CreatedAt
	if p.start().After(since) {
		since = p.start()
	}
	if p.GuardedSince != nil && p.GuardedSince.Before(since) {
		return *p.GuardedSince
	}
	return since
}

// underWay reports whether a guarding phase has begun, whatever has since been done to its times.
func (p *phase) underWay(now time.Time) bool { return p.opened(now) || p.GuardedSince != nil }

// guard notes which of the task's splits have the gold of a blind phase.
func (t *task) guard(blind *phase) {
	gold := blind.task.gold(blind.Split)
	for _, split := range []string{corpus.Dev, corpus.Test} {
		if sameGold(gold, t.gold(split)) {
			t.guards[split] = append(t.guards[split], blind)
		}
	}
	// Only an organizer's own test split is secret. The built-in ones overlap with training data, and are public anyway.
	if t.ID == blind.task.ID || blind.Split != corpus.Test || blind.task.Origin.Builtin != "" {
		return
	}
	if blind.task.Kind == corpus.Entities && t.Kind != corpus.Entities && slices.Contains(t.guards[corpus.Test], blind) {
		t.withheld[corpus.Test] = blind // its download lists the mentions
	}
	if gold != nil && t.ready() && 2*(sharedTexts(gold, t.gold(corpus.Train))+sharedTexts(gold, t.gold(corpus.Dev))) > len(gold.Texts) {
		t.withheld[corpus.Train], t.withheld[corpus.Dev] = blind, blind
		t.guards[corpus.Dev] = append(t.guards[corpus.Dev], blind)
	}
}

// sameGold reports whether most of one split's documents are in the other. It
// goes by text, so that other ids, another kind of task or a correction do not
// hide the likeness.
func sameGold(a, b *store.Gold) bool {
	return a != nil && b != nil && (a == b || 2*sharedTexts(a, b) > min(len(a.Texts), len(b.Texts)))
}

func sharedTexts(a, b *store.Gold) (shared int) {
	for _, text := range a.Texts {
		if _, found := slices.BinarySearch(b.Texts, text); found {
			shared++
		}
	}
	return shared
}

// noteRun stores in a blind phase what a team's run settles, and no later change may undo.
func (s *scene) noteRun(tx *store.Tx, p *phase, teamID int64) error {
	row, changed := p.Phase, false
	if p.guarding() && (p.GuardedSince == nil || p.guardedSince().Before(*p.GuardedSince)) {
		row.GuardedSince, changed = new(p.guardedSince()), true
	}
	if s.hasOrganizer(p, teamID) && !slices.Contains(p.OrganizerTeams, teamID) {
		row.OrganizerTeams, changed = slices.Concat(p.OrganizerTeams, []int64{teamID}), true
	}
	if !changed {
		return nil
	}
	return tx.SavePhase(&row)
}

// warnings tell an organizer how a task's phases and others on the same gold affect each other.
func (s *scene) warnings(t *task) []string {
	warnings := []string{}
	for _, blind := range t.phases {
		switch {
		case !blind.held():
		case blind.Split == corpus.Dev:
			warnings = append(warnings, fmt.Sprintf("Phase %s is blind, but the dev split's labels are in the train download.", blind.Slug))
		case t.Origin.Builtin != "":
			warnings = append(warnings, fmt.Sprintf("Phase %s is blind, but the gold of %s is public. "+
				"A real contest needs a test split of its own.", blind.Slug, t.Origin.Builtin))
		}
	}
	for _, owner := range s.tasks {
		for _, blind := range owner.phases {
			for _, other := range s.tasks {
				// The task itself is taken as it will be once it is no draft.
				if (owner == t && blind.held() || other == t && blind.guarding()) && (other == t || !other.Draft) {
					warnings = append(warnings, effectsOf(blind, other)...)
				}
			}
		}
	}
	return warnings
}

func effectsOf(blind *phase, on *task) (effects []string) {
	t := &task{Task: on.Task, golds: on.golds, guards: map[string][]*phase{}, withheld: map[string]*phase{}}
	t.guard(blind)
	for _, p := range on.phases {
		if p != blind && p.PublishedAt == nil && p.Feedback != store.FeedbackNone && len(t.guards[p.Split]) > 0 {
			effects = append(effects, fmt.Sprintf("While the blind phase %s of %s is under way, runs sent to phase %s of %s get no feedback: it has the same gold.",
				blind.Slug, blind.task.Slug, p.Slug, t.Slug))
		}
	}
	for _, split := range sortedKeys(t.withheld) {
		effects = append(effects, fmt.Sprintf("Until the blind phase %s of %s is published, teams cannot download the %s split of %s: it holds that phase's answers.",
			blind.Slug, blind.task.Slug, split, t.Slug))
	}
	return effects
}
