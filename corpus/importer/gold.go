package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// goldOf makes the relations of a draft's document, and reports what the task cannot hold.
func (b *builder) goldOf(d *draft, doc *corpus.Document) []corpus.Relation {
	if len(d.groups) == 0 {
		return nil
	}
	// first has the index in the document of each sentence's first mention.
	first := make([]int, len(d.Sentences)+1)
	for s, sentence := range d.Sentences {
		first[s+1] = first[s] + len(sentence.Mentions)
	}
	pairs := doc.IndexPairs()
	found := func(check Check, l link) { b.report(check, d.describe(l.relation)) }
	var gold []corpus.Relation
	for _, group := range d.groups {
		for _, l := range b.settle(group, found) {
			head, tail := first[l.head.sentence]+l.head.mention, first[l.tail.sentence]+l.tail.mention
			r := pairs.Relate(head, tail, l.Label, b.task.Directed)
			if l.OfConcepts {
				r = corpus.RelateConcepts(l.head.concept, l.tail.concept, l.Label, b.task.Directed)
			}
			if b.task.Novelty && l.Novel == nil {
				found(NoveltyMissing, l)
			}
			r.Novel = b.task.Novelty && l.isNovel()
			gold = append(gold, r)
		}
	}
	slices.SortFunc(gold, corpus.Relation.Compare)
	return gold
}

func (l link) isNovel() bool { return l.Novel != nil && *l.Novel }

// settle returns those links between the same two ends that become relations.
func (b *builder) settle(group []link, found func(Check, link)) []link {
	losesDirection := !b.task.Directed && !b.directionChosen
	var kept []link
	for _, l := range group {
		if !l.positive() {
			continue
		}
		if l.crosses() && !b.task.AnyPair {
			found(CrossSentence, l)
			continue
		}
		var isFurther bool
		kept, isFurther = withLink(kept, l, b.task.Directed)
		// Another label in the other order shows a direction, though the file states none.
		opposed := isFurther && l.backwards() != kept[0].backwards()
		if losesDirection && (l.showsDirection() || opposed) {
			found(Directed, l)
		}
		if isFurther && !b.task.MultiLabel {
			kept = kept[:1]
			found(MultiLabel, l)
		}
	}
	checkDenials(group, losesDirection, found)
	return kept
}

// withLink adds a positive link to others between the same ends, unless one of them says as much.
func withLink(kept []link, l link, directed bool) (all []link, isFurther bool) {
	for i, other := range kept {
		switch {
		case directed && other.head != l.head:
			continue
		case other.Label == l.Label && l.isNovel(), other.Label == corpus.Untyped:
			kept[i] = l
		case other.Label != l.Label && l.Label != corpus.Untyped:
			continue
		}
		return kept, false
	}
	if len(kept) > 2*corpus.MaxTypes {
		return kept, false // not all are the task's types, which stops the import
	}
	return append(kept, l), len(kept) > 0
}

// checkDenials finds a negative that contradicts a positive. It goes by the ids in the
// file: of a mention that was annotated twice, as a rule one copy has the relation.
func checkDenials(group []link, losesDirection bool, found func(Check, link)) {
	if len(group) == 1 {
		return
	}
	affirmed := map[[2]string]bool{}
	for _, l := range group {
		if l.positive() {
			affirmed[[2]string{l.E1, l.E2}] = true
		}
	}
	for _, l := range group {
		switch {
		case l.positive() || l.leftOut:
		case affirmed[[2]string{l.E1, l.E2}]:
			found(Denied, l)
		case affirmed[[2]string{l.E2, l.E1}] && losesDirection:
			found(Directed, l)
		}
	}
}
