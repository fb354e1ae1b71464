package scoring

import "github.com/ddiboard/ddiboard/corpus"

// A Table is a run's counts, with the annotations behind them: what lists of
// errors and slices need. It holds gold, and is never changed once made.
type Table struct {
	*Counts
	// details has an entry for each of the rows.
	details []detail
}

// A detail is what became of one document's annotations.
type detail struct {
	document  *document
	predicted annotations
	outcomes  []outcome
}

// An outcome is one match, and the annotations that it is of.
type outcome struct {
	match
	// goldAt and predictedAt index the mentions or the relations of a side that is not none.
	goldAt, predictedAt int32
}

// Select returns the rows that keep accepts, given the document's index in the split.
func (t *Table) Select(keep func(document int) bool) *Table {
	part := &Table{Counts: t.Counts.Select(keep)}
	for _, d := range t.details {
		if keep(d.document.index) {
			part.details = append(part.details, d)
		}
	}
	return part
}

func (s *Scorer) newDocument(doc *corpus.Document, index int, gold corpus.Annotations) document {
	return document{Document: doc, index: index, gold: s.prepare(doc, gold), sentenceTexts: doc.SentenceTexts()}
}

func (s *Scorer) matchDocument(doc *document, answers corpus.Annotations) detail {
	d := detail{document: doc, predicted: s.prepare(doc.Document, answers)}
	d.outcomes = s.match(s.mainUnit, &doc.gold, &d.predicted)
	return d
}
