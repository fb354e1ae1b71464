package importer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

var errTooManyPairs = fmt.Errorf("there are more candidate pairs than the limit of %d", corpus.MaxPairs)

// pairUp gives the drafts' sentences their pairs, in the mentions' order.
//
// A source that lists negatives has chosen its candidates, unless the task takes any pair.
// For any other, the pairs follow from the mentions alone: what was listed must not stand out.
func (b *builder) pairUp(drafts []*draft) error {
	kind := b.task.Kind
	if !kind.AsksRelations() || kind.RelatesConcepts() {
		return nil
	}
	sentences := sentencesOf(drafts)
	if b.task.RunningText || !kind.GivesMentions() {
		return b.offerPairs(sentences)
	}
	counts := countStated(drafts)
	for _, d := range drafts {
		d.statePairs()
	}
	switch {
	case b.asWritten && slices.ContainsFunc(drafts, (*draft).listsAny):
		return nil
	case b.everyPair || b.task.AnyPair || counts.negative == 0 || !allListed(drafts):
		return b.offerPairs(sentences)
	case counts.tellsAnswers() && !b.present.listTellsAnswers:
		b.report(ListTells, counts.describe(b.task.Words()))
	}
	return nil
}

func sentencesOf(drafts []*draft) []*corpus.Sentence {
	var sentences []*corpus.Sentence
	for _, d := range drafts {
		for s := range d.Sentences {
			sentences = append(sentences, &d.Sentences[s])
		}
	}
	return sentences
}

func (d *draft) listsAny() bool {
	return slices.ContainsFunc(d.relations, func(r relation) bool { return r.Listed })
}

// allListed reports whether every relation of the drafts is written as a candidate pair.
func allListed(drafts []*draft) bool {
	for _, d := range drafts {
		if slices.ContainsFunc(d.relations, func(r relation) bool { return !r.Listed }) {
			return false
		}
	}
	return true
}

// countStated takes a relation that the task leaves out for positive, since its file listed it as one.
func countStated(drafts []*draft) listCounts {
	var counts listCounts
	for _, d := range drafts {
		for _, group := range groupLinks(d.links) {
			switch {
			case group[0].crosses():
			case slices.ContainsFunc(group, func(l link) bool { return l.positive() || l.leftOut }):
				counts.positive++
			default:
				counts.negative++
			}
		}
	}
	counts.unlisted = possiblePairs(sentencesOf(drafts)) - counts.positive - counts.negative
	return counts
}

// statePairs makes a pair of the mentions of one sentence that links join.
// Of two ids it keeps neither, as their order would decide.
func (d *draft) statePairs() {
	for _, group := range groupLinks(d.links) {
		if group[0].crosses() {
			continue
		}
		ends := group[0].ends()
		pair := corpus.Pair{ID: group[0].PairID, E1: ends[0].mention, E2: ends[1].mention}
		if slices.ContainsFunc(group, func(l link) bool { return l.PairID != pair.ID }) {
			pair.ID = ""
		}
		sentence := &d.Sentences[ends[0].sentence]
		sentence.Pairs = append(sentence.Pairs, pair)
	}
	for _, sentence := range d.Sentences {
		slices.SortFunc(sentence.Pairs, func(a, b corpus.Pair) int { return cmp.Or(a.E1-b.E1, a.E2-b.E2) })
	}
}

// offerPairs pairs every two mentions of a sentence, or in running text those of the types that train relates.
func (b *builder) offerPairs(sentences []*corpus.Sentence) error {
	var related map[[2]string]bool
	limit := corpus.MaxPairs
	if b.task.RunningText {
		related = typeKeys(b.task.ArgumentTypes)
		limit *= 10 // most are of other types
	}
	if possiblePairs(sentences) > limit {
		return errTooManyPairs
	}
	offered := 0
	for _, sentence := range sentences {
		sentence.Pairs = allPairs(sentence, related)
		offered += len(sentence.Pairs)
		if offered > corpus.MaxPairs {
			return errTooManyPairs
		}
		if len(sentence.Pairs) > 0 && b.task.Kind.GivesMentions() {
			b.report(PairsGenerated, sentence.ID)
		}
	}
	return nil
}

// typeKeys holds the LabelKeys of each two types, in both orders.
func typeKeys(argumentTypes [][2]string) map[[2]string]bool {
	keys := map[[2]string]bool{}
	for _, types := range argumentTypes {
		head, tail := corpus.LabelKey(types[0]), corpus.LabelKey(types[1])
		keys[[2]string{head, tail}] = true
		keys[[2]string{tail, head}] = true
	}
	return keys
}

// allPairs pairs the mentions whose types are related, or all if that is nil. A pair that was stated keeps its id.
func allPairs(sentence *corpus.Sentence, related map[[2]string]bool) []corpus.Pair {
	ids := map[[2]int]string{}
	for _, pair := range sentence.Pairs {
		ids[[2]int{pair.E1, pair.E2}] = pair.ID
	}
	types := make([]string, len(sentence.Mentions))
	for i, m := range sentence.Mentions {
		types[i] = corpus.LabelKey(m.Type)
	}
	var all []corpus.Pair
	for e1 := range types {
		for e2 := e1 + 1; e2 < len(types); e2++ {
			if related == nil || related[[2]string{types[e1], types[e2]}] {
				all = append(all, corpus.Pair{ID: ids[[2]int{e1, e2}], E1: e1, E2: e2})
			}
		}
	}
	return all
}

// checkMentionsNamed finds a mention without an id. No relation can name it, and the id made for it would show that.
func (b *builder) checkMentionsNamed(drafts []*draft) {
	stated := slices.ContainsFunc(drafts, func(d *draft) bool { return len(d.relations) > 0 })
	if b.name != corpus.Test || !stated || b.audit.find(PairsGenerated, b.name) == nil {
		return
	}
	for _, sentence := range sentencesOf(drafts) {
		at := slices.IndexFunc(sentence.Mentions, func(m corpus.Mention) bool { return m.ID == "" })
		if at >= 0 && len(sentence.Pairs) > 0 {
			b.report(MentionUnnamed, fmt.Sprintf("%q in %s", sentence.Mentions[at].Text, sentence.ID))
		}
	}
}
