package scoring

import (
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
)

// An item is an outcome with all that is needed to show it: a pair, a gold mention or a spurious one.
type item struct {
	outcome
	task     *corpus.Task
	document *document
	run      *annotations
}

func (t *Table) items() iter.Seq[item] {
	return func(yield func(item) bool) {
		for d := range t.details {
			detail := &t.details[d]
			for _, o := range detail.outcomes {
				if !yield(item{outcome: o, task: &t.scorer.task, document: detail.document, run: &detail.predicted}) {
					return
				}
			}
		}
	}
}

func (t *Table) wrong() iter.Seq[item] {
	return func(yield func(item) bool) {
		for it := range t.items() {
			if !it.right() && !yield(it) {
				return
			}
		}
	}
}

// relation is the gold's if it has one, and otherwise the run's. Its arguments index the mentions.
func (it item) relation() (r relation, mentions []corpus.Mention) {
	if it.gold != none {
		return it.document.gold.relations[it.goldAt], it.document.gold.arguments
	}
	return it.run.relations[it.predictedAt], it.run.arguments
}

// A place is the sentence that an item lies in.
type place struct {
	sentence int
	text     string
	// first and second count from the start of the text. They are the spans of a relation's
	// two mentions, or of the gold and the predicted mention, of which one may be nil.
	first, second []corpus.Span
}

func (it item) place() place {
	var p place
	locate := func(m corpus.Mention) []corpus.Span {
		p.sentence, p.text = m.Sentence, it.document.sentenceTexts[m.Sentence]
		return it.document.InSentence(m).Spans
	}
	if it.task.Kind.AsksRelations() {
		r, mentions := it.relation()
		p.first = locate(mentions[r.Head.Mention])
		p.second = locate(mentions[r.Tail.Mention])
		return p
	}
	if it.gold != none {
		p.first = locate(it.document.gold.mentions[it.goldAt])
	}
	if it.predicted != none {
		p.second = locate(it.run.mentions[it.predictedAt])
	}
	return p
}

// id names the item alike in the tables of all runs.
func (it item) id() string {
	if it.task.Kind.AsksRelations() {
		r, _ := it.relation()
		return it.document.Pairs[r.Pair].ID
	}
	place := it.place()
	sentenceID := it.document.Bounds[place.sentence].ID
	if it.gold == none {
		return mentionID(sentenceID, place.second)
	}
	return mentionID(sentenceID, place.first)
}

func mentionID(sentenceID string, spans []corpus.Span) string {
	return sentenceID + "|" + formatSpans(spans)
}
