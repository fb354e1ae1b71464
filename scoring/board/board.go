// Package board picks the run that counts for each team, and ranks. The server
// and the results archive both rank with it, so they cannot disagree. It knows
// nothing of who may see a rank.
package board

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
)

// A Rule says which of a team's runs counts.
type Rule string

const (
	// Best is the run with the highest F1 in Choosing; of equals, the earlier.
	Best Rule = "best"
	// Last is the run that was submitted last.
	Last Rule = "last"
	// Chosen is the run that the team chose, or else the last.
	Chosen Rule = "chosen"
)

// Valid reports whether r is one of the three rules.
func (r Rule) Valid() bool { return r == Best || r == Last || r == Chosen }

// An Entry is what ranking needs to know of a run.
type Entry struct {
	// Run is the run's id. An earlier run has a lower one.
	Run int64
	// Team is the team's id, or 0 for a run that stands alone, as a baseline's does.
	Team int64
	// Submitted orders a team's runs by when each was last sent: the same bytes
	// sent again make an old run the latest. A time or a serial number will do.
	Submitted int64
	// Choosing is the ranking measure on the documents that Best chooses by,
	// and Ranking on those that rank. They differ only under a public share.
	// Only their F1 is read, so any measure can rank.
	Choosing, Ranking scoring.Measures
	// Chosen is the team's own choice.
	Chosen bool
	// Late is a run that missed its team's deadline. Under every rule, one that is on time counts before it.
	Late bool
	// Excluded is a withdrawn or disqualified run. It has no place.
	Excluded bool
	// Unranked is listed by its score, but takes no rank from anyone.
	Unranked bool
}

// A Place is a row of a board.
type Place struct {
	// Index is the run's position among the entries.
	Index int
	// Rank is 1 more than the number of ranked rows with a higher F1, or 0 if unranked.
	Rank int
	// Runs is how many runs the team sent. Excluded ones count: each was an attempt.
	Runs int
}

// Teams returns each team's counted run, best first. Equal scores share a rank
// and are listed by earlier run. A team whose runs are all excluded has no row.
func Teams(entries []Entry, rule Rule) []Place {
	var places []Place
	rows := map[int64]int{}
	for i := range entries {
		e := &entries[i]
		if e.Excluded {
			continue
		}
		if row, seen := rows[e.Team]; !seen || e.Team == 0 {
			rows[e.Team] = len(places)
			places = append(places, Place{Index: i})
		} else if rule.compare(e, &entries[places[row].Index]) > 0 {
			places[row].Index = i
		}
	}
	return rank(entries, places)
}

// Runs ranks every run that is not excluded, as Teams does the counted ones.
func Runs(entries []Entry) []Place {
	places := make([]Place, 0, len(entries))
	for i := range entries {
		if !entries[i].Excluded {
			places = append(places, Place{Index: i})
		}
	}
	return rank(entries, places)
}

// compare is positive if a counts before b.
func (r Rule) compare(a, b *Entry) int {
	switch {
	case a.Late && !b.Late:
		return -1
	case b.Late && !a.Late:
		return 1
	case r == Best:
		return cmp.Or(a.Choosing.Compare(b.Choosing), cmp.Compare(b.Run, a.Run))
	case r == Chosen && a.Chosen && !b.Chosen:
		return 1
	case r == Chosen && b.Chosen && !a.Chosen:
		return -1
	}
	return cmp.Or(cmp.Compare(a.Submitted, b.Submitted), cmp.Compare(a.Run, b.Run))
}

// rank sorts places and fills in all but their Index.
func rank(entries []Entry, places []Place) []Place {
	// Sorting reads these, which lie closer together than the entries.
	figures := make([]float64, len(entries))
	for _, p := range places {
		figures[p.Index] = entries[p.Index].Ranking.F1
	}
	slices.SortFunc(places, func(p, q Place) int {
		if x, y := figures[p.Index], figures[q.Index]; x != y {
			return cmp.Compare(y, x)
		}
		return cmp.Compare(entries[p.Index].Run, entries[q.Index].Run)
	})
	sent := map[int64]int{}
	for i := range entries {
		sent[entries[i].Team]++
	}
	sent[0] = 1
	var above *Entry
	var ranked, current int
	for i := range places {
		e := &entries[places[i].Index]
		places[i].Runs = sent[e.Team]
		if e.Unranked {
			continue
		}
		ranked++
		if above == nil || above.Ranking.Compare(e.Ranking) != 0 {
			current = ranked
		}
		places[i].Rank, above = current, e
	}
	return places
}
