package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Mend returns a stored split in the order, and with the pair ids, that an import
// gives. If nearly all its pairs are positive because others are not listed, those
// are added as negatives. Runs on the stored split may not fit the mended one.
func Mend(task corpus.Task, stored corpus.View) (corpus.View, error) {
	if !task.Kind.GivesMentions() {
		return stored, nil // its blind download has no pairs
	}
	p, err := partOf(stored, task, &corpus.Split{Name: stored.SplitName()})
	if err != nil {
		return nil, err
	}
	b := newBuilder(task, p, newAudit())
	b.everyPair = tallyPairs(stored).listed.tellsAnswers()
	err = b.order(func(d *draft, _ int) error {
		d.sortNumberedSentences()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.assemble()
}

// partOf turns a task's split back into drafts.
func partOf(split corpus.View, task corpus.Task, present corpus.View) (*part, error) {
	p := newPart(present, nil)
	for doc, gold := range corpus.Each(split) {
		if err := p.add(draftOf(doc, gold, task)); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// draftOf shares nothing with the document that a builder changes.
func draftOf(doc *corpus.Document, gold []corpus.Relation, task corpus.Task) *draft {
	d := &draft{SentenceDocument: doc.BySentence(), file: doc.Name, relations: relationsOf(doc, gold, task)}
	for _, sentence := range d.sentences() {
		sentence.Pairs = nil
		for i, m := range sentence.Mentions {
			sentence.Mentions[i].Aliases = slices.Clone(m.Aliases)
			sentence.Mentions[i].Concepts = slices.Clone(m.Concepts)
		}
	}
	if task.RunningText {
		d.whole = &wholeText{text: []rune(doc.Text)}
		for _, bounds := range doc.Bounds {
			d.whole.bounds = append(d.whole.bounds, bounds.Span)
		}
	}
	return d
}

// relationsOf states the gold of a document as a file would, with a negative for each pair that has none.
func relationsOf(doc *corpus.Document, gold []corpus.Relation, task corpus.Task) []relation {
	gold = slices.Clone(gold)
	for pair, label := range doc.PairLabels(gold) {
		if label == corpus.None {
			gold = append(gold, doc.Relate(pair, corpus.None))
		}
	}
	slices.SortFunc(gold, corpus.Relation.Compare)
	var relations []relation
	for _, r := range gold {
		raw := format.RawRelation{Label: r.Label, Directed: task.Directed, OfConcepts: r.OfConcepts()}
		if r.OfConcepts() {
			raw.E1, raw.E2 = r.Head.Concept, r.Tail.Concept
		} else {
			head, tail := doc.Mentions[r.Head.Mention], doc.Mentions[r.Tail.Mention]
			raw.Sentence, raw.E1, raw.E2 = head.Sentence, head.ID, tail.ID
		}
		if r.Pair != corpus.NoPair {
			raw.Listed, raw.PairID = true, doc.Pairs[r.Pair].ID
		}
		if task.Novelty {
			raw.Novel = &r.Novel
		}
		relations = append(relations, relation{RawRelation: raw})
	}
	return relations
}
