package contest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file finds the splits, in any task of its campaign, that have a blind phase's answers, and notes them in
// Task.HiddenBy and Task.BlockedBy. The policy says what follows for them.

// GuardsGold reports whether the phase hides its gold in every task that has it.
// An unpublished blind phase does, except in a draft to which no team has sent a run.
func (p *Phase) GuardsGold() bool {
	return p.AwaitsPublication() && (!p.Task.Draft || p.GuardedSince != nil)
}

// BlindSince is when the blind phase began. From then on, a run sent to another phase on
// the same gold could be one that is meant for this phase.
func (p *Phase) BlindSince() time.Time {
	since := p.CreatedAt
	if p.start().After(since) {
		since = p.start()
	}
	if p.GuardedSince != nil && p.GuardedSince.Before(since) {
		return *p.GuardedSince
	}
	return since
}

// underWay reports whether a blind phase has opened, or has a run, however its times were moved since.
func (p *Phase) underWay(now time.Time) bool {
	return p.GuardsGold() && (p.Opened(now) || p.GuardedSince != nil)
}

// KeepsTestSecret reports whether the phase is blind on an organizer's own test split, even in a draft: a download
// cannot be taken back. The built-in test splits overlap with training data, and are public anyway.
func (p *Phase) KeepsTestSecret() bool {
	ownTestSplit := p.Split == corpus.Test && p.Task.Origin.Builtin == "" && p.Task.Gold(corpus.Test) != nil
	return ownTestSplit && p.AwaitsPublication()
}

// setGuards notes in every task which of its splits have the answers of a blind phase.
func (c *Catalog) setGuards(finder *overlapFinder) error {
	for _, t := range c.Tasks {
		if slices.ContainsFunc(t.Phases, (*Phase).KeepsTestSecret) {
			overlaps, err := finder.find(t, sourcesFor(t, t.Campaign.Tasks))
			if err != nil {
				return fmt.Errorf("compare the test split of %s with others: %w", t.Slug, err)
			}
			t.Overlaps = overlaps
		}
		for _, p := range t.Phases {
			if p.GuardsGold() || p.KeepsTestSecret() {
				guardSameGold(p, finder)
			}
			if p.KeepsTestSecret() {
				c.guardOverlaps(p)
			}
		}
	}
	c.overlapCache = finder.next
	return nil
}

func guardSameGold(blind *Phase, finder *overlapFinder) {
	for _, t := range blind.Task.Campaign.Tasks {
		for _, split := range []string{corpus.Dev, corpus.Test} {
			if finder.sameGold(blind.Task.Gold(blind.Split), t.Gold(split)) {
				t.hideGold(split, blind)
			}
		}
	}
}

func (c *Catalog) guardOverlaps(blind *Phase) {
	for _, o := range blind.Task.Overlaps.Splits {
		if !o.HeldBack {
			continue
		}
		t := c.TaskByID(o.TaskID)
		if o.Split == corpus.Train {
			t.BlockedBy[corpus.Train] = blind
			t.BlockedBy[corpus.Dev] = blind
			t.hideGold(corpus.Dev, blind)
			continue
		}
		t.hideGold(corpus.Test, blind)
		if !t.ListsAnswersOf(blind.Task) {
			continue
		}
		if !slices.Contains(t.Follows, blind.Task) {
			t.Follows = append(t.Follows, blind.Task)
		}
		if blind.Task.Handover == nil {
			t.BlockedBy[corpus.Test] = blind
		}
	}
}

func (t *Task) hideGold(split string, blind *Phase) {
	if !slices.Contains(t.HiddenBy[split], blind) {
		t.HiddenBy[split] = append(t.HiddenBy[split], blind)
	}
}

// SameGold reports whether most of one split's documents are in the other. It
// goes by text, so that other ids, another kind of task or a correction do not
// hide the likeness.
func SameGold(a, b *Gold) bool {
	switch {
	case a == nil || b == nil:
		return false
	case a == b:
		return true
	}
	return 2*sharedTexts(a.Texts, b.Texts) > min(len(a.Texts), len(b.Texts))
}

// sharedTexts counts those of one sorted list that are in another.
func sharedTexts(a, b []uint64) (shared int) {
	rest := b
	for _, text := range a {
		for len(rest) > 0 && rest[0] < text {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0] == text {
			shared++
		}
	}
	return shared
}
