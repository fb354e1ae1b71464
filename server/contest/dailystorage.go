package contest

import (
	"cmp"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// DailyStorage bounds the runs that may be stored in a day in UTC, in MiB as the database keeps them.
// A zero stands for the default, which grows with the corpora.
type DailyStorage struct {
	TeamMiB, AddressMiB uint32
}

// StoredToday is what counts against an upload, in bytes, with the upload itself.
type StoredToday struct {
	Team, Address int64
	// Sender is what the sender's teams stored while the sender was in them.
	Sender int64
}

const (
	// A team gets teamMiBPerStep for each itemsPerStep, begun, of the sentences and pairs in the largest split.
	// That is thousands of runs on DDI, and at the limits of a corpus some dozens of filled-in downloads.
	teamMiBPerStep = 256
	itemsPerStep   = 250_000
	// teamsPerAddress is for a class behind one address, of which each team needs a small part of its own bound.
	teamsPerAddress = 8
)

// withDefaults goes only by what the viewer's downloads show, since a refusal states the bound.
func (policy Policy) withDefaults(bounds DailyStorage) DailyStorage {
	largest := 0
	for _, t := range policy.Tasks {
		if !policy.SeesTask(t) {
			continue
		}
		for _, split := range []string{corpus.Dev, corpus.Test} {
			largest = max(largest, givenItems(t, t.Gold(split)))
		}
	}
	team := teamMiBPerStep * uint32(1+largest/itemsPerStep)
	return DailyStorage{cmp.Or(bounds.TeamMiB, team), cmp.Or(bounds.AddressMiB, teamsPerAddress*team)}
}

func givenItems(t *Task, gold *Gold) int {
	switch {
	case gold == nil:
		return 0
	case t.Spec.GivesMentions():
		return gold.Stats.Sentences + gold.Stats.Pairs
	}
	return gold.Stats.Sentences
}

// RequireRoom refuses a run of this size if it brings what was stored today past a bound.
func (policy Policy) RequireRoom(bounds DailyStorage, stored StoredToday, size int64, at time.Time) error {
	bounds = policy.withDefaults(bounds)
	team, address := int64(bounds.TeamMiB)<<20, int64(bounds.AddressMiB)<<20
	const unspent = "Nothing was stored, and no quota was spent."
	if size > min(team, address) {
		const problem = "This run alone is more than the %d MiB that may be stored in a day. %s " +
			"Leave out what is not scored, or ask the organizers for more room."
		return Errorf(TooLarge, problem, min(bounds.TeamMiB, bounds.AddressMiB), unspent)
	}
	var whose string
	bound := bounds.TeamMiB
	switch {
	case stored.Team > team:
		whose = "your team's runs of today"
	case stored.Sender > team:
		whose = "today's runs of your team and of those that you were in"
	case stored.Address > address:
		whose, bound = "today's runs from your network address", bounds.AddressMiB
	default:
		return nil
	}
	tomorrow := DayOf(at).AddDate(0, 0, 1).Format(TimeInWords)
	const problem = "This run would bring %s past the %d MiB that may be stored in a day. %s There is room again on %s."
	return Errorf(NoQuota, problem, whose, bound, unspent, tomorrow)
}
