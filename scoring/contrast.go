package scoring

import (
	"cmp"
	"iter"
	"slices"
)

// An itemKey names a gold annotation, or the place of a spurious one, across runs.
type itemKey struct {
	id   string
	gold class
	// The rest tell apart the gold relations of one id and label.
	arguments arguments
	backward  bool
}

func (it item) key() itemKey {
	key := itemKey{id: it.id(), gold: it.gold}
	if it.isRelation() && it.gold != none {
		r, _ := it.relation()
		key.arguments, key.backward = r.arguments, r.backward
	}
	return key
}

// costly yields the errors by which runs are compared. Unless novelty
// ranks, many runs will not tell it, and its errors would bury the others.
func (t *Table) costly() iter.Seq[item] { return t.wrong(t.scorer.ranking.Name == "novelty") }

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
	for it := range other.costly() {
		shared[it.key()] = true
	}
	mistakes := []Mistake{}
	for it := range t.costly() {
		if !shared[it.key()] {
			mistakes = append(mistakes, it.mistake())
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
	type poll struct {
		wrong, lastRun int
		votes          map[class]int
		// commonest has the commonest answer so far.
		commonest item
	}
	polls := map[itemKey]*poll{}
	var inOrder []*poll
	for run, t := range tables {
		for it := range t.costly() {
			key := it.key()
			p := polls[key]
			if p == nil {
				p = &poll{lastRun: -1, votes: map[class]int{}, commonest: it}
				polls[key] = p
				inOrder = append(inOrder, p)
			}
			// A run has one vote, even if it predicts two spurious labels in one place.
			if p.lastRun == run {
				continue
			}
			p.lastRun = run
			p.wrong++
			p.votes[it.predicted]++
			if p.votes[it.predicted] > p.votes[p.commonest.predicted] {
				p.commonest = it
			}
		}
	}
	hard := []HardItem{}
	for _, p := range inOrder {
		if ratio(p.wrong, len(tables)) >= share {
			hard = append(hard, HardItem{p.commonest.mistake(), p.wrong, len(tables)})
		}
	}
	slices.SortStableFunc(hard, func(a, b HardItem) int {
		return cmp.Or(b.Wrong-a.Wrong, cmp.Compare(a.ID, b.ID), cmp.Compare(a.Gold, b.Gold))
	})
	return hard
}
