package scoring

import (
	"cmp"
	"slices"
)

// An itemKey names a pair, a gold mention or a spurious span across runs.
type itemKey struct {
	id   string
	gold class
}

func (t *Table) key(o outcome) itemKey { return itemKey{t.itemID(o), o.gold} }

// Changes are the items on which exactly one of two runs is wrong. Each
// Mistake is that of the run that is wrong.
type Changes struct {
	// Fixed are the errors of B that A does not make.
	Fixed []Mistake `json:"fixed"`
	// Broken are the errors of A that B does not make.
	Broken []Mistake `json:"broken"`
}

// Contrast lists what run a fixes and breaks against run b.
func Contrast(a, b *Table) Changes {
	return Changes{Fixed: b.errorsNotIn(a), Broken: a.errorsNotIn(b)}
}

func (t *Table) errorsNotIn(other *Table) []Mistake {
	shared := map[itemKey]bool{}
	for _, o := range other.wrong() {
		shared[other.key(o)] = true
	}
	mistakes := []Mistake{}
	for doc, o := range t.wrong() {
		if !shared[t.key(o)] {
			mistakes = append(mistakes, t.mistake(doc, o))
		}
	}
	return mistakes
}

// A HardItem is one that many runs get wrong, which is often an error in the gold.
type HardItem struct {
	// Mistake has the commonest of the wrong answers.
	Mistake
	// Wrong of all the Runs get the item wrong.
	Wrong int `json:"wrong"`
	Runs  int `json:"runs"`
}

// Hardest lists the items that at least a share (0 to 1) of the tables get
// wrong, the most often missed first.
func Hardest(tables []*Table, share float64) []HardItem {
	type item struct {
		wrong, lastRun int
		votes          map[class]int
		// The commonest answer so far, and a table that gave it.
		outcome  outcome
		table    *Table
		document *document
	}
	items := map[itemKey]*item{}
	for run, t := range tables {
		for doc, o := range t.wrong() {
			key := t.key(o)
			it := items[key]
			if it == nil {
				it = &item{lastRun: -1, votes: map[class]int{}, outcome: o, table: t, document: doc}
				items[key] = it
			}
			if it.lastRun == run { // one spurious span, predicted with two types
				continue
			}
			it.wrong, it.lastRun = it.wrong+1, run
			if it.votes[o.predicted]++; it.votes[o.predicted] > it.votes[it.outcome.predicted] {
				it.outcome, it.table = o, t
			}
		}
	}
	hard := []HardItem{}
	for _, it := range items {
		if ratio(it.wrong, len(tables)) >= share {
			hard = append(hard, HardItem{it.table.mistake(it.document, it.outcome), it.wrong, len(tables)})
		}
	}
	slices.SortFunc(hard, func(a, b HardItem) int {
		return cmp.Or(b.Wrong-a.Wrong, cmp.Compare(a.ID, b.ID), cmp.Compare(a.Gold, b.Gold))
	})
	return hard
}
