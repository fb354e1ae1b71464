package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Measure makes one figure of a run's counts by label. Ranks, intervals and
// paired tests work alike for any of them.
type Measure struct {
	Name string
	// credit says how right a prediction is that was matched with a gold annotation.
	credit func(match) credit
	// average, if set, takes the figure from the means over the task's types.
	// Otherwise the figure is the F1 of all labels together.
	average func(Macro) float64
	// A measure that a kind of task lists has one of these: its field in the Totals.
	pairField    func(*Totals) **PairMeasures
	mentionField func(*Totals) **MentionMeasures
}

// Totals are the results of a task's measures on a set of documents. The other fields are nil.
type Totals struct {
	Detection      *PairMeasures    `json:"detection,omitempty"`
	Classification *PairMeasures    `json:"classification,omitempty"`
	Strict         *MentionMeasures `json:"strict,omitempty"`
	Exact          *MentionMeasures `json:"exact,omitempty"`
	Partial        *MentionMeasures `json:"partial,omitempty"`
	Type           *MentionMeasures `json:"type,omitempty"`
}

// measures are in the order of a table of results, so a kind's ranking measure comes before its others.
var measures = []Measure{
	{Name: "classification", credit: ifRight, pairField: func(t *Totals) **PairMeasures { return &t.Classification }},
	{Name: "detection", credit: always, pairField: func(t *Totals) **PairMeasures { return &t.Detection }},
	{Name: "strict", credit: ifRight, mentionField: func(t *Totals) **MentionMeasures { return &t.Strict }},
	{Name: "exact", credit: ifSameSpan, mentionField: func(t *Totals) **MentionMeasures { return &t.Exact }},
	{Name: "partial", credit: halfIfOverlap, mentionField: func(t *Totals) **MentionMeasures { return &t.Partial }},
	{Name: "type", credit: ifSameType, mentionField: func(t *Totals) **MentionMeasures { return &t.Type }},
	{Name: "macro_f1", credit: ifRight, average: func(m Macro) float64 { return m.F1 }},
	{Name: "mean_f1", credit: ifRight, average: func(m Macro) float64 { return m.MeanF1 }},
}

// A credit counts halves of a true positive, which keeps sums exact.
type credit int

const (
	noCredit credit = iota
	halfCredit
	fullCredit
)

func always(match) credit       { return fullCredit }
func ifRight(m match) credit    { return creditIf(m.right()) }
func ifSameSpan(m match) credit { return creditIf(!m.inexact) }
func ifSameType(m match) credit { return creditIf(m.gold == m.predicted) }

func halfIfOverlap(m match) credit {
	if m.inexact {
		return halfCredit
	}
	return fullCredit
}

func creditIf(right bool) credit {
	if right {
		return fullCredit
	}
	return noCredit
}

// FindMeasure returns the measure of that name.
func FindMeasure(name string) (Measure, bool) {
	at := slices.IndexFunc(measures, func(m Measure) bool { return m.Name == name })
	if at < 0 {
		return Measure{}, false
	}
	return measures[at], true
}

// measuresOf lists those of a kind of task, the ranking measure first.
func measuresOf(kind corpus.Kind) []Measure {
	var all []Measure
	for _, name := range kind.Measures() {
		measure, found := FindMeasure(name)
		if !found {
			panic("scoring: a kind of task names the unknown measure " + name)
		}
		all = append(all, measure)
	}
	return all
}

// RankingMeasure returns the measure that ranks a task's runs.
func RankingMeasure(task corpus.Task) Measure { return measuresOf(task.Kind)[0] }
