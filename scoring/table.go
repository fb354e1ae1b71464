package scoring

import (
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Table is a run's counts, a row for each document. It holds gold, and is
// never changed once made.
type Table struct {
	scorer *Scorer
	rows   []row
	// mentions are the predictions of each sentence in an entities task, in canonical form.
	mentions [][]corpus.Mention
}

type row struct {
	document *document
	// outcomes leave out the negative pairs that were called negative.
	outcomes []outcome
	counts   counts
}

// An outcome is what became of one pair, or of one gold or predicted mention.
type outcome struct {
	sentence int32
	// item indexes the sentence's pairs or, unless gold is none, its gold mentions.
	item int32
	// guess indexes the sentence's predicted mentions, unless predicted is none.
	guess           int32
	gold, predicted class
	// inexact says that two mentions overlap, but their spans differ.
	inexact bool
}

func (o outcome) right() bool { return o.gold == o.predicted && !o.inexact }

// counts are those of the ranking measure.
type counts struct{ tp, fp, fn int }

func (c counts) measures() Measures { return NewMeasures(c.tp, c.fp, c.fn) }

// charge adds an outcome to the counts of the part that its gold side falls
// in, and to those of its predicted side. A near miss costs on both.
func charge(o outcome, goldPart, predictedPart *counts) {
	if o.right() {
		goldPart.tp++
		return
	}
	if o.gold != none {
		goldPart.fn++
	}
	if o.predicted != none {
		predictedPart.fp++
	}
}

func newRow(doc *document, outcomes []outcome) row {
	r := row{document: doc, outcomes: outcomes}
	for _, o := range outcomes {
		charge(o, &r.counts, &r.counts)
	}
	return r
}

// Select returns the rows that keep accepts, given the document's index in the split.
func (t *Table) Select(keep func(document int) bool) *Table {
	part := &Table{scorer: t.scorer, mentions: t.mentions}
	for _, r := range t.rows {
		if keep(r.document.index) {
			part.rows = append(part.rows, r)
		}
	}
	return part
}

// Ranking is Score().Ranking() without the cost of the interval.
func (t *Table) Ranking() Measures {
	var sum counts
	for _, r := range t.rows {
		sum = counts{sum.tp + r.counts.tp, sum.fp + r.counts.fp, sum.fn + r.counts.fn}
	}
	return sum.measures()
}

// Score sums the table. Its notices are empty: those belong to the Run.
func (t *Table) Score() Score {
	task := t.scorer.task
	score := Score{Task: task.Name, Split: t.scorer.split.Name, Signature: t.signature(), Notices: Notices{}, Interval: t.Interval()}
	var whole tally
	sources := map[string]*tally{}
	for _, r := range t.rows {
		whole.add(r)
		if source := r.document.Source; source != "" {
			if sources[source] == nil {
				sources[source] = &tally{}
			}
			sources[source].add(r)
		}
	}
	score.Totals = whole.totals(task.Kind)
	if len(sources) > 0 {
		score.BySource = map[string]Totals{}
	}
	for source, sum := range sources {
		score.BySource[source] = sum.totals(task.Kind)
	}
	if task.Kind != corpus.Detection && len(task.Types) > 0 {
		score.ByType, score.Macro = t.byType()
	}
	return score
}

func (t *Table) signature() string {
	if all := len(t.scorer.documents); len(t.rows) < all {
		return fmt.Sprintf("%s|documents:%d/%d", t.scorer.signature, len(t.rows), all)
	}
	return t.scorer.signature
}

func (t *Table) byType() (map[string]Measures, *Macro) {
	task := t.scorer.task
	parts := make([]counts, classCount(task))
	for _, r := range t.rows {
		for _, o := range r.outcomes {
			charge(o, &parts[o.gold], &parts[o.predicted])
		}
	}
	byType := map[string]Measures{}
	var sum Macro
	for i, name := range task.Types {
		m := parts[int(firstType)+i].measures()
		byType[name] = m
		sum.Precision += m.Precision
		sum.Recall += m.Recall
		sum.MeanF1 += m.F1
	}
	n := float64(len(task.Types))
	macro := &Macro{Precision: sum.Precision / n, Recall: sum.Recall / n, MeanF1: sum.MeanF1 / n}
	if macro.Precision+macro.Recall > 0 {
		macro.F1 = 2 * macro.Precision * macro.Recall / (macro.Precision + macro.Recall)
	}
	return byType, macro
}
