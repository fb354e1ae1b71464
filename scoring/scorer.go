package scoring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ddiboard/ddiboard/corpus"
)

// Version is part of every signature. It rises whenever the same run and gold
// could get another score.
const Version = 2

// A Scorer counts answers against the gold of one split. It is safe for concurrent use.
type Scorer struct {
	task corpus.Task
	// measures are the task's, in its kind's order.
	measures []Measure
	ranking  Measure
	// units are all that the measures count. Errors and means over types are of mainUnit.
	units, mainUnit unit
	splitName       string
	signature       string
	// documents are in the order of their ids, so that resampling does not
	// depend on the order of the corpus's files.
	documents []document
	// samples has what keptSamples made, by the number of documents: that of the split or of a portion.
	samples sync.Map
}

// A document is one of the split's, with its gold.
type document struct {
	*corpus.Document
	// index is its place in the split.
	index         int
	gold          annotations
	sentenceTexts []string
}

// annotations are ready to be matched. What the task asks for is sorted and has no
// repeats, so that neither the order of a file's lines nor a repeated line can change a count.
type annotations struct {
	// arguments are the mentions that the relations index.
	arguments []corpus.Mention
	mentions  []corpus.Mention
	concepts  []string
	// relations, pairs and boundaries are the same relations, for the units of those names.
	relations, pairs, boundaries []relation
}

func (a *annotations) relationsFor(u unit) []relation {
	switch u {
	case pairUnit:
		return a.pairs
	case boundaryUnit:
		return a.boundaries
	}
	return a.relations
}

// NewScorer prepares the gold of a split, which must not change afterwards.
func NewScorer(task corpus.Task, split *corpus.Split) *Scorer {
	s := &Scorer{task: task, measures: measuresOf(task), ranking: RankingMeasure(task), splitName: split.Name}
	s.mainUnit = mainUnitOf(task.Kind)
	s.units = s.mainUnit
	for _, m := range s.measures {
		s.units |= m.unit
	}
	if HasNegatives(task) {
		s.units |= negativeUnit
	}
	s.signature = fmt.Sprintf("%s|%s|gold:%.12s|%s-f1|v%d",
		task.Name, split.Name, split.Digest(task.Kind), strings.TrimSuffix(s.ranking.Name, "_f1"), Version)
	for d, gold := range split.Gold(task.Kind) {
		doc := &split.Documents[d]
		s.documents = append(s.documents, document{
			Document: doc, index: d, gold: s.prepare(doc, gold), sentenceTexts: doc.SentenceTexts(),
		})
	}
	slices.SortStableFunc(s.documents, func(a, b document) int { return cmp.Compare(a.ID, b.ID) })
	return s
}

// HasNegatives reports whether a task's scores have true negatives and an accuracy. That takes
// a fixed set of pairs, which our own cuts of a text do not give, and one answer for each.
func HasNegatives(task corpus.Task) bool {
	return task.Kind.GivesMentions() && !task.MultiLabel && !task.RunningText
}

func (s *Scorer) prepare(doc *corpus.Document, given corpus.Annotations) annotations {
	a := annotations{arguments: given.Mentions}
	if s.units.has(mentionUnit) {
		a.arguments = inStandardForm(given.Mentions, doc, s.task.RunningText)
		a.mentions = sortedMentions(a.arguments)
	}
	if s.units.has(conceptUnit) {
		a.concepts = sortedConcepts(given.Concepts)
	}
	if s.units.has(boundaryUnit) {
		a.relations = sortedRelations(&s.task, given.Relations, foundNames(a.arguments, true))
		a.boundaries = sortedRelations(&s.task, given.Relations, foundNames(a.arguments, false))
	} else if s.units.has(relationUnit) {
		a.relations = sortedRelations(&s.task, given.Relations, nil)
		a.pairs = onePerPair(a.relations)
	}
	return a
}

// Signature names the task, the split, its gold, the ranking measure and the
// scorer's version. It holds a digest of the gold.
func (s *Scorer) Signature() string { return s.signature }

// Score counts a run and returns its score, with the run's notices.
func (s *Scorer) Score(run *Run) Score {
	score := s.Count(run.Answers).Score()
	score.Notices = append(score.Notices, run.Notices...)
	return score
}

// Count matches answers with the gold. They must be answers for the scorer's
// split, as a Reader of that split gives them, and must not change while the table is in use.
func (s *Scorer) Count(answers corpus.Answers) *Table {
	counts := &Counts{scorer: s, rows: make([]countRow, len(s.documents))}
	details := make([]detail, len(s.documents))
	for i := range s.documents {
		doc := &s.documents[i]
		d := &details[i]
		d.document = doc
		d.predicted = s.prepare(doc.Document, answers[doc.index])
		d.outcomes = s.match(s.mainUnit, &doc.gold, &d.predicted)
		counts.rows[i] = countRow{document: doc, cells: s.cellsOf(d)}
	}
	return &Table{Counts: counts, details: details}
}

// match matches one document's annotations of one unit.
func (s *Scorer) match(u unit, gold, predicted *annotations) []outcome {
	switch u {
	case mentionUnit:
		return matchMentions(mentionTypes(&s.task), gold.mentions, predicted.mentions, s.task.RunningText)
	case conceptUnit:
		return matchConcepts(gold.concepts, predicted.concepts)
	}
	return matchRelations(gold.relationsFor(u), predicted.relationsFor(u), s.task.Novelty)
}

// cellsOf counts a document's matches of every unit that the task has.
func (s *Scorer) cellsOf(d *detail) []cell {
	gold, predicted := &d.document.gold, &d.predicted
	counted := s.mainUnit
	if len(gold.pairs) == len(gold.relations) && len(predicted.pairs) == len(predicted.relations) {
		// No pair has several labels, so the same cells count the pairs.
		counted |= s.units & pairUnit
	}
	// Few documents need more room than this, which is on the stack.
	cells := addCells(make([]cell, 0, 32), counted, d.outcomes)
	for _, u := range [...]unit{pairUnit, boundaryUnit, mentionUnit} {
		if s.units.has(u) && !counted.has(u) {
			cells = addCells(cells, u, s.match(u, gold, predicted))
		}
	}
	if s.units.has(negativeUnit) {
		n := countNegatives(len(d.document.Pairs), gold.relations, predicted.relations, d.outcomes)
		if n > 0 {
			cells = append(cells, cell{units: negativeUnit, n: n})
		}
	}
	return append([]cell(nil), cells...)
}
