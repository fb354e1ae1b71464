package contest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file finds the other places that hold a blind phase's gold. The policy says what follows for them.

// guarding reports whether the phase is blind and in play. A draft's is only if teams have played in it.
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

// underWay reports whether teams can play in a blind phase, or have, whatever has since been done to its times.
func (p *phase) underWay(now time.Time) bool {
	return p.guarding() && (p.opened(now) || p.GuardedSince != nil)
}

// secret reports whether the phase is blind on an organizer's own test split, even in a draft: a download
// cannot be taken back. The built-in test splits overlap with training data, and are public anyway.
func (p *phase) secret() bool {
	return p.held() && p.Split == corpus.Test && p.task.Origin.Builtin == "" && p.task.ready()
}

// setGuards notes in every task which of its splits have the answers of a blind phase.
func (c *catalog) setGuards(finder *overlapFinder) (err error) {
	for _, t := range c.tasks {
		if slices.ContainsFunc(t.phases, (*phase).secret) {
			if t.overlaps, err = finder.find(t, c.sourcesFor(t)); err != nil {
				return fmt.Errorf("compare the test split of %s with others: %w", t.Slug, err)
			}
		}
		for _, p := range t.phases {
			if p.guarding() || p.secret() {
				c.guardSameGold(p)
			}
			if p.secret() {
				c.guardOverlaps(p)
			}
		}
	}
	c.overlapCache = finder.next
	c.unsaved.Store(&finder.made)
	return nil
}

func (c *catalog) guardSameGold(blind *phase) {
	for _, t := range c.tasks {
		for _, split := range []string{corpus.Dev, corpus.Test} {
			if sameGold(blind.task.gold(blind.Split), t.gold(split)) {
				t.guard(split, blind)
			}
		}
	}
}

func (c *catalog) guardOverlaps(blind *phase) {
	for _, o := range blind.task.overlaps.splits {
		if !o.held {
			continue
		}
		t := c.taskByID(o.taskID)
		if o.split == corpus.Train {
			t.withheld[corpus.Train], t.withheld[corpus.Dev] = blind, blind
			t.guard(corpus.Dev, blind)
			continue
		}
		t.guard(corpus.Test, blind)
		if t.listsAnswersOf(blind.task) {
			t.withheld[corpus.Test] = blind
		}
	}
}

func (t *task) guard(split string, blind *phase) {
	if !slices.Contains(t.guards[split], blind) {
		t.guards[split] = append(t.guards[split], blind)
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
