package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Mend returns a stored split in the order, and with the pair ids, that an import
// gives. If nearly all its pairs are positive because others are not listed, those
// are added as negatives. Runs on the stored split may not fit the mended one.
func Mend(task corpus.Task, stored *corpus.Split) (*corpus.Split, error) {
	if !task.Kind.GivesMentions() {
		return stored, nil // its blind download has no pairs
	}
	drafts := draftsOf(stored, task)
	for _, d := range drafts {
		d.sortNumberedSentences()
	}
	b := newBuilder(task, &corpus.Split{Name: stored.Name}, newAudit())
	b.everyPair = countListed(stored).tellsAnswers()
	b.order(drafts)
	return b.assemble(drafts)
}

// draftsOf turns a task's split back into drafts. The two share nothing that a builder changes.
func draftsOf(split *corpus.Split, task corpus.Task) []*draft {
	var drafts []*draft
	for i := range split.Documents {
		doc := &split.Documents[i]
		d := &draft{SentenceDocument: doc.BySentence(), file: doc.Name}
		for s := range d.Sentences {
			sentence := &d.Sentences[s]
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
		d.relations = relationsOf(doc, split.Relations[i], task)
		drafts = append(drafts, d)
	}
	return drafts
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
