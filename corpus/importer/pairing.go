package importer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A labelledPair has the one label that all the relations between two mentions come to. E1 is the earlier mention.
type labelledPair struct {
	corpus.Pair
	label corpus.Label
	// from is the relation that gave the label.
	from *relation
	// backwards says that this relation names the later mention first.
	backwards bool
}

var errTooManyPairs = fmt.Errorf("there are more candidate pairs than the limit of %d", corpus.MaxPairs)

// pairUp turns the drafts' relations into the candidate pairs of each of their sentences, in the mentions' order.
//
// A source that lists negatives has chosen its candidates. For any other, every
// two mentions of a sentence are one: what was listed must not stand out.
func (b *builder) pairUp(drafts []*draft, sentences []*corpus.Sentence) ([][]labelledPair, error) {
	if !b.task.Kind.AsksRelations() {
		return nil, nil
	}
	var pairs [][]labelledPair
	stated := 0
	generate := b.everyPair
	for _, d := range drafts {
		stated += len(d.relations)
		if stated > corpus.MaxPairs {
			return nil, errTooManyPairs
		}
		if slices.ContainsFunc(d.relations, func(r relation) bool { return !r.Listed }) {
			generate = true
		}
		d.reportEvents(b.report)
		pairs = append(pairs, d.statedPairs(b.report)...)
	}
	counts := countStated(pairs, sentences)
	if !generate && counts.negative > 0 {
		if counts.tellsAnswers() && !b.present.listTellsAnswers {
			b.report(ListTells, counts.String())
		}
		return pairs, nil
	}
	if possiblePairs(sentences) > corpus.MaxPairs {
		return nil, errTooManyPairs
	}
	for s, sentence := range sentences {
		if len(sentence.Mentions) < 2 {
			continue
		}
		pairs[s] = allPairs(len(sentence.Mentions), pairs[s])
		b.report(PairsGenerated, sentence.ID)
		if b.name == corpus.Test && stated > 0 {
			checkMentionsNamed(sentence, b.report)
		}
	}
	return pairs, nil
}

// checkMentionsNamed finds a mention without an id. No relation can name it, and the id made for it would show that.
func checkMentionsNamed(sentence *corpus.Sentence, report reporter) {
	for _, m := range sentence.Mentions {
		if m.ID == "" {
			report(MentionUnnamed, fmt.Sprintf("%q in %s", m.Text, sentence.ID))
			return
		}
	}
}

// countStated takes a relation that the task leaves out for positive, since its file listed it as one.
func countStated(pairs [][]labelledPair, sentences []*corpus.Sentence) listCounts {
	var counts listCounts
	for _, inSentence := range pairs {
		for _, pair := range inSentence {
			if pair.label == corpus.None && !pair.from.leftOut {
				counts.negative++
			} else {
				counts.positive++
			}
		}
	}
	counts.unlisted = possiblePairs(sentences) - counts.positive - counts.negative
	return counts
}

// allPairs pairs every two of a sentence's mentions. Those that were not stated are negatives.
func allPairs(mentions int, stated []labelledPair) []labelledPair {
	byMentions := map[[2]int]labelledPair{}
	for _, pair := range stated {
		byMentions[[2]int{pair.E1, pair.E2}] = pair
	}
	var all []labelledPair
	for e1 := range mentions {
		for e2 := e1 + 1; e2 < mentions; e2++ {
			pair := byMentions[[2]int{e1, e2}]
			pair.E1, pair.E2 = e1, e2
			all = append(all, pair)
		}
	}
	return all
}

// statedPairs makes pairs of the document's relations, sentence by sentence, and reports what pairs cannot hold.
func (d *draft) statedPairs(report reporter) [][]labelledPair {
	type pairKey struct{ sentence, e1, e2 int }
	mentions := indexMentions(d.Sentences)
	pairs := make([][]labelledPair, len(d.Sentences))
	seen := map[pairKey]int{}
	for i := range d.relations {
		r := &d.relations[i]
		found := func(check Check) { report(check, fmt.Sprintf("%s and %s in %s", r.E1, r.E2, d.file)) }
		s, next, ok := mentions.pairOf(r, found)
		if !ok {
			continue
		}
		// Where every arrow follows the text, the order of the mentions keeps the direction.
		directed := r.Label != corpus.None && (r.Directed || r.Ordered && next.backwards)
		key := pairKey{s, next.E1, next.E2}
		if at, ok := seen[key]; ok {
			earlier := &pairs[s][at]
			switch {
			case !earlier.contradicts(next):
			case earlier.backwards == next.backwards:
				found(MultiLabel)
			default:
				directed = true
			}
			earlier.merge(next)
		} else {
			seen[key] = len(pairs[s])
			pairs[s] = append(pairs[s], next)
		}
		if directed {
			found(Directed)
		}
	}
	for _, inSentence := range pairs {
		slices.SortFunc(inSentence, func(a, b labelledPair) int { return cmp.Or(a.E1-b.E1, a.E2-b.E2) })
	}
	return pairs
}

func (d *draft) reportEvents(report reporter) {
	for _, event := range d.events {
		report(NotAPair, event)
	}
}

// contradicts reports whether two labels on the same mentions cannot both be kept.
func (p *labelledPair) contradicts(other labelledPair) bool {
	a, b := p.from, other.from
	if p.label == other.label || a.leftOut || b.leftOut {
		return false
	}
	if p.label == corpus.None || other.label == corpus.None {
		// Of a mention that was annotated twice, as a rule one copy has the relation.
		return min(a.E1, a.E2) == min(b.E1, b.E2) && max(a.E1, a.E2) == max(b.E1, b.E2)
	}
	return p.label != corpus.Untyped && other.label != corpus.Untyped
}

// merge keeps the label that says most, or else the first. Of two ids it keeps neither, as their order would decide.
func (p *labelledPair) merge(other labelledPair) {
	id := p.ID
	if id != other.ID {
		id = ""
	}
	if other.saysMoreThan(p.label) {
		*p = other
	}
	p.ID = id
}

func (p *labelledPair) saysMoreThan(label corpus.Label) bool {
	switch label {
	case corpus.None:
		return p.label != corpus.None || p.from.leftOut
	case corpus.Untyped:
		return p.label != corpus.None && p.label != corpus.Untyped
	}
	return false
}
