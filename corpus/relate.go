package corpus

import (
	"cmp"
	"strings"
)

// A PairIndex finds a document's pairs by their mentions. The zero value has
// no pairs, which suits the mentions that a run found itself.
type PairIndex struct {
	pairs []Pair
	// places are by the lesser index of a mention, and then the greater.
	places map[[2]int]int
}

// IndexPairs takes the first of the pairs that have the same mentions.
func (d *Document) IndexPairs() PairIndex {
	index := PairIndex{pairs: d.Pairs, places: make(map[[2]int]int, len(d.Pairs))}
	for i, pair := range d.Pairs {
		if index.Find(pair.E1, pair.E2) == NoPair {
			index.places[unordered(pair.E1, pair.E2)] = i
		}
	}
	return index
}

func unordered(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// Find returns the pair of two mentions, in either order, or NoPair.
func (p PairIndex) Find(a, b int) int {
	if pair, ok := p.places[unordered(a, b)]; ok {
		return pair
	}
	return NoPair
}

// Relate returns the relation from one mention to another. Unless it is directed, their order is immaterial.
func (p PairIndex) Relate(head, tail int, label Label, directed bool) Relation {
	pair := p.Find(head, tail)
	switch {
	case directed:
	case pair == NoPair:
		head, tail = min(head, tail), max(head, tail)
	default:
		head, tail = p.pairs[pair].E1, p.pairs[pair].E2
	}
	return Relation{Head: Argument{Mention: head}, Tail: Argument{Mention: tail}, Label: label, Pair: pair}
}

// RelateConcepts returns the relation from one concept to another. Unless it is directed, their order is immaterial.
func RelateConcepts(head, tail string, label Label, directed bool) Relation {
	if !directed {
		head, tail = min(head, tail), max(head, tail)
	}
	return Relation{Head: Argument{Concept: head}, Tail: Argument{Concept: tail}, Label: label, Pair: NoPair}
}

// OfConcepts reports whether the arguments are concepts, not mentions.
func (r Relation) OfConcepts() bool { return r.Head.Concept != "" }

// Compare is the order of a document's gold: by pair, with those of no pair last, then by arguments and label.
// It gives 0 for two statements of one relation, whatever they say of its novelty.
func (r Relation) Compare(other Relation) int {
	return cmp.Or(
		cmp.Compare(uint(r.Pair), uint(other.Pair)), // NoPair becomes the greatest
		r.Head.compare(other.Head),
		r.Tail.compare(other.Tail),
		cmp.Compare(r.Label, other.Label),
	)
}

func (a Argument) compare(other Argument) int {
	return cmp.Or(strings.Compare(a.Concept, other.Concept), a.Mention-other.Mention)
}

// CrossesSentences reports whether a relation of the document's mentions has them in two sentences.
func (d *Document) CrossesSentences(r Relation) bool {
	return !r.OfConcepts() && d.Mentions[r.Head.Mention].Sentence != d.Mentions[r.Tail.Mention].Sentence
}

// pairLabelsHold reports, for each relation, whether PairLabels tells all of it:
// it is the only one on its pair, follows that pair's order, and is not novel.
func (d *Document) pairLabelsHold(relations []Relation) []bool {
	onPair := map[int]int{}
	for _, r := range relations {
		onPair[r.Pair]++
	}
	held := make([]bool, len(relations))
	for i, r := range relations {
		held[i] = r.Pair != NoPair && onPair[r.Pair] == 1 && r == d.Relate(r.Pair, r.Label)
	}
	return held
}
