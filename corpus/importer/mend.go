package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Mend returns a stored split of a relation task in the order, and with the
// pair ids, that an import gives. If nearly all its pairs are positive because
// others are not listed, those are added as negatives. Runs on the stored split
// may not fit the mended one.
func Mend(stored *corpus.Split) (*corpus.Split, error) {
	var drafts []*draft
	for d := range stored.Documents {
		drafts = append(drafts, draftOf(&stored.Documents[d], stored.Relations[d]))
	}
	b := newBuilder(corpus.Task{Kind: corpus.Classification}, &corpus.Split{Name: stored.Name}, newAudit())
	b.everyPair = countListed(stored).tellsAnswers()
	return b.arrange(drafts)
}

// draftOf turns a stored document back into a draft. The two share nothing that a builder changes.
func draftOf(doc *corpus.Document, gold []corpus.Relation) *draft {
	d := &draft{SentenceDocument: doc.BySentence()}
	for s := range d.Sentences {
		sentence := &d.Sentences[s]
		sentence.Pairs = nil
		for i := range sentence.Mentions {
			sentence.Mentions[i].Aliases = slices.Clone(sentence.Mentions[i].Aliases)
		}
	}
	for i, label := range doc.PairLabels(gold) {
		pair := doc.Pairs[i]
		e1, e2 := doc.Mentions[pair.E1], doc.Mentions[pair.E2]
		r := format.RawRelation{
			Sentence: e1.Sentence,
			E1:       e1.ID,
			E2:       e2.ID,
			Listed:   true,
			PairID:   pair.ID,
			Label:    label,
		}
		d.relations = append(d.relations, relation{RawRelation: r})
	}
	d.sortNumberedSentences()
	return d
}
