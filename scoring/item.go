package scoring

import (
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
)

// An item is an outcome with all that is needed to show it: a relation, a mention or a concept.
type item struct {
	outcome
	unit     unit
	task     *corpus.Task
	document *document
	run      *annotations
}

// items yields those of one unit. The table keeps the main unit's, and any other is matched again.
func (t *Table) items(u unit) iter.Seq[item] {
	return func(yield func(item) bool) {
		for d := range t.details {
			detail := &t.details[d]
			it := item{unit: u, task: &t.scorer.task, document: detail.document, run: &detail.predicted}
			outcomes := detail.outcomes
			if u != t.scorer.mainUnit {
				outcomes = t.scorer.match(u, &detail.document.gold, &detail.predicted)
			}
			for _, it.outcome = range outcomes {
				if !yield(it) {
					return
				}
			}
		}
	}
}

// wrong yields the errors. One of novelty alone is among them only if asked for.
func (t *Table) wrong(novelty bool) iter.Seq[item] {
	return func(yield func(item) bool) {
		for it := range t.items(t.scorer.mainUnit) {
			if it.isWrong(novelty) && !yield(it) {
				return
			}
		}
	}
}

func (m match) isWrong(novelty bool) bool { return !m.right() || novelty && m.otherNovelty }

func (it item) isRelation() bool { return it.unit != mentionUnit && it.unit != conceptUnit }

// relation is the gold's if it has one, and otherwise the run's. Its arguments index the mentions.
func (it item) relation() (r relation, mentions []corpus.Mention) {
	if it.gold != none {
		return it.document.gold.relationsFor(it.unit)[it.goldAt], it.document.gold.arguments
	}
	return it.run.relationsFor(it.unit)[it.predictedAt], it.run.arguments
}

// mention is the gold's if it has one, and otherwise the run's.
func (it item) mention() corpus.Mention {
	if it.gold != none {
		return it.document.gold.mentions[it.goldAt]
	}
	return it.run.mentions[it.predictedAt]
}

func (it item) concept() string {
	if it.gold != none {
		return it.document.gold.concepts[it.goldAt]
	}
	return it.run.concepts[it.predictedAt]
}

// mentionsOf returns the gold's mentions of a concept or, if it has none, the run's.
func (it item) mentionsOf(concept string) []corpus.Mention {
	if mentions := naming(concept, it.document.Mentions); len(mentions) > 0 {
		return mentions
	}
	return naming(concept, it.run.arguments)
}

// sides returns the mentions of a relation's head and tail, or else the gold's and the run's.
func (it item) sides() (first, second []corpus.Mention) {
	if it.isRelation() {
		r, mentions := it.relation()
		if r.OfConcepts() {
			return it.mentionsOf(r.Head.Concept), it.mentionsOf(r.Tail.Concept)
		}
		return mentions[r.Head.Mention:][:1], mentions[r.Tail.Mention:][:1]
	}
	if it.unit == conceptUnit {
		return naming(it.concept(), it.document.Mentions), naming(it.concept(), it.run.arguments)
	}
	if it.gold != none {
		first = it.document.gold.mentions[it.goldAt:][:1]
	}
	if it.predicted != none {
		second = it.run.mentions[it.predictedAt:][:1]
	}
	return first, second
}

func (it item) passage() passage {
	first, second := it.sides()
	return it.document.passageOf(it.task, first, second)
}

// id names the item alike in the tables of all runs.
func (it item) id() string {
	switch it.unit {
	case mentionUnit:
		return placeID(it.task, it.document.Document, it.mention())
	case conceptUnit:
		return it.document.ID + "|" + it.concept()
	}
	r, mentions := it.relation()
	return relationID(it.task, it.document.Document, *r.Relation, mentions)
}
