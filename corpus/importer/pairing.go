package importer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

var errTooManyPairs = fmt.Errorf("there are more candidate pairs than the limit of %d", corpus.MaxPairs)

// A pairer gives the drafts' sentences their pairs, in the mentions' order.
type pairer struct {
	*builder
	// takesStated keeps the pairs that the files state, and offers makes others in their place.
	takesStated, offers bool
	// related has the types of mentions that are offered as pairs. Nil is all.
	related map[[2]string]bool
	offered int
}

// newPairer decides for the whole split. A source that lists negatives has chosen its candidates, unless the
// task takes any pair. For any other, the pairs follow from the mentions alone: what was listed must not stand out.
func (b *builder) newPairer() (*pairer, error) {
	p := &pairer{builder: b}
	kind, counts := b.task.Kind, b.stated.counts
	if !kind.AsksRelations() || kind.RelatesConcepts() {
		return p, nil
	}
	p.takesStated = kind.GivesMentions() && !b.task.RunningText
	switch {
	case !p.takesStated:
		p.offers = true
	case b.asWritten && b.stated.anyListed:
	case b.everyPair || b.task.AnyPair || counts.negative == 0 || b.stated.anyUnlisted:
		p.offers = true
	case counts.tellsAnswers() && !b.present.listTellsAnswers:
		b.report(ListTells, counts.describe(b.task.Words()))
	}
	limit := corpus.MaxPairs
	if b.task.RunningText {
		p.related = typeKeys(b.task.ArgumentTypes)
		limit *= 10 // most are of other types
	}
	if p.offers && counts.possible() > limit {
		return nil, errTooManyPairs
	}
	return p, nil
}

func (p *pairer) pairUp(d *draft) error {
	if p.takesStated {
		d.statePairs()
	}
	if !p.offers {
		return nil
	}
	for _, sentence := range d.sentences() {
		if err := p.offerPairs(sentence); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) sentences() []*corpus.Sentence {
	sentences := make([]*corpus.Sentence, len(d.Sentences))
	for s := range d.Sentences {
		sentences[s] = &d.Sentences[s]
	}
	return sentences
}

// statePairs makes a pair of the mentions of one sentence that links join.
// Of two ids it keeps neither, as their order would decide.
func (d *draft) statePairs() {
	for _, group := range d.groups {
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
func (p *pairer) offerPairs(sentence *corpus.Sentence) error {
	sentence.Pairs = allPairs(sentence, p.related)
	p.offered += len(sentence.Pairs)
	if p.offered > corpus.MaxPairs {
		return errTooManyPairs
	}
	if len(sentence.Pairs) > 0 && p.task.Kind.GivesMentions() {
		p.report(PairsGenerated, sentence.ID)
		p.checkMentionsNamed(sentence)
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
func (b *builder) checkMentionsNamed(sentence *corpus.Sentence) {
	hasRelations := b.stated.anyListed || b.stated.anyUnlisted
	at := slices.IndexFunc(sentence.Mentions, func(m corpus.Mention) bool { return m.ID == "" })
	if at >= 0 && b.name == corpus.Test && hasRelations {
		b.report(MentionUnnamed, fmt.Sprintf("%q in %s", sentence.Mentions[at].Text, sentence.ID))
	}
}
