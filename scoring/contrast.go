package scoring

import "iter"

// An itemKey names a gold annotation, or the place of a spurious one, across runs.
type itemKey struct {
	document int
	id       string
	gold     class
	// The rest tell apart the gold relations of one id and label.
	arguments arguments
	backward  bool
}

func (it item) key() itemKey {
	key := itemKey{document: it.document.index, id: it.id(), gold: it.gold}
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
	return Changes{Fixed: mistakesOf(b.notIn(a)), Broken: mistakesOf(a.notIn(b))}
}

// notIn yields the costly errors that the other table lacks.
func (t *Table) notIn(other *Table) iter.Seq[item] {
	return func(yield func(item) bool) {
		shared := map[itemKey]bool{}
		for it := range other.costly() {
			shared[it.key()] = true
		}
		for it := range t.costly() {
			if !shared[it.key()] && !yield(it) {
				return
			}
		}
	}
}
