package scoring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Measure makes one figure of a run's counts by label. Ranks, intervals and
// paired tests work alike for any of them.
type Measure struct {
	Name string
	// unit is what it counts. A mean over types has none, and counts what the task's types are of.
	unit unit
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
	// Ranked is for the JSON: call Ranking. A source's totals have it only where the organizer chose the measure.
	Ranked         *Ranking         `json:"ranking,omitempty"`
	Detection      *PairMeasures    `json:"detection,omitempty"`
	Classification *PairMeasures    `json:"classification,omitempty"`
	Novelty        *PairMeasures    `json:"novelty,omitempty"`
	Boundaries     *PairMeasures    `json:"boundaries,omitempty"`
	Concepts       *PairMeasures    `json:"concepts,omitempty"`
	Strict         *MentionMeasures `json:"strict,omitempty"`
	Exact          *MentionMeasures `json:"exact,omitempty"`
	Partial        *MentionMeasures `json:"partial,omitempty"`
	Type           *MentionMeasures `json:"type,omitempty"`
}

// measures are in the order of a table of results, so a kind's first measure comes before its others.
var measures = []Measure{{
	Name: "classification", unit: relationUnit, credit: ifRight,
	pairField: func(t *Totals) **PairMeasures { return &t.Classification },
}, {
	Name: "detection", unit: pairUnit, credit: ifSameDirection,
	pairField: func(t *Totals) **PairMeasures { return &t.Detection },
}, {
	Name: "novelty", unit: relationUnit, credit: ifRightWithNovelty,
	pairField: func(t *Totals) **PairMeasures { return &t.Novelty },
}, {
	Name: "boundaries", unit: boundaryUnit, credit: ifRight,
	pairField: func(t *Totals) **PairMeasures { return &t.Boundaries },
}, {
	Name: "concepts", unit: conceptUnit, credit: ifRight,
	pairField: func(t *Totals) **PairMeasures { return &t.Concepts },
}, {
	Name: "strict", unit: mentionUnit, credit: ifRight,
	mentionField: func(t *Totals) **MentionMeasures { return &t.Strict },
}, {
	Name: "exact", unit: mentionUnit, credit: ifSameSpan,
	mentionField: func(t *Totals) **MentionMeasures { return &t.Exact },
}, {
	Name: "partial", unit: mentionUnit, credit: halfIfOverlap,
	mentionField: func(t *Totals) **MentionMeasures { return &t.Partial },
}, {
	Name: "type", unit: mentionUnit, credit: ifSameType,
	mentionField: func(t *Totals) **MentionMeasures { return &t.Type },
}, {
	Name: "mean_f1", credit: ifRight, average: func(m Macro) float64 { return m.MeanF1 },
}, {
	Name: "macro_f1", credit: ifRight, average: func(m Macro) float64 { return m.F1 },
}}

// A credit counts halves of a true positive, which keeps sums exact.
type credit int

const (
	noCredit credit = iota
	halfCredit
	fullCredit
)

func ifRight(m match) credit            { return creditIf(m.right()) }
func ifRightWithNovelty(m match) credit { return creditIf(m.right() && !m.otherNovelty) }
func ifSameDirection(m match) credit    { return creditIf(!m.reversed) }
func ifSameSpan(m match) credit         { return creditIf(!m.inexact) }
func ifSameType(m match) credit         { return creditIf(m.gold == m.predicted) }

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

// Title is the measure's figure as a heading: "Detection F1", "Mean F1".
func (m Measure) Title() string { return capitalized(strings.TrimSuffix(m.Name, "_f1")) + " F1" }

// Averages reports whether the figure is a mean over types.
func (m Measure) Averages() bool { return m.average != nil }

// OfMentions reports whether the measure counts mentions in this task.
func (m Measure) OfMentions(task corpus.Task) bool { return m.unitIn(task.Kind) == mentionUnit }

func (m Measure) unitIn(kind corpus.Kind) unit {
	if m.Averages() {
		return mainUnitOf(kind)
	}
	return m.unit
}

// Recount works a result's figures out again from its TP, FP and FN. Those of
// a mean, or of a measure that gives half credit, do not follow from them and stay.
func (m Measure) Recount(result Measures) Measures {
	overlapping := match{differences: differences{inexact: true}}
	if m.Averages() || m.credit(overlapping) == halfCredit {
		return result
	}
	return NewMeasures(result.TP, result.FP, result.FN)
}

// FindMeasure returns the measure of that name.
func FindMeasure(name string) (Measure, bool) {
	at := slices.IndexFunc(measures, func(m Measure) bool { return m.Name == name })
	if at < 0 {
		return Measure{}, false
	}
	return measures[at], true
}

// measuresOf lists those in a task's Totals, in the order of its kind.
func measuresOf(task corpus.Task) []Measure {
	var all []Measure
	for _, name := range task.Kind.Measures() {
		measure, found := FindMeasure(name)
		if !found {
			panic("scoring: a kind of task names the unknown measure " + name)
		}
		if name != "novelty" || task.Novelty {
			all = append(all, measure)
		}
	}
	return all
}

// RankingChoices lists the measures that may rank a task, the default first.
func RankingChoices(task corpus.Task) []Measure {
	choices := measuresOf(task)
	for _, m := range measures {
		if m.Averages() && task.Kind.Typed() {
			choices = append(choices, m)
		}
	}
	return choices
}

// CheckRankBy refuses a task that would be ranked by a measure that it lacks.
func CheckRankBy(task corpus.Task) error {
	var names []string
	for _, m := range RankingChoices(task) {
		names = append(names, m.Name)
	}
	if task.RankBy == "" || slices.Contains(names, task.RankBy) {
		return nil
	}
	return fmt.Errorf("this %s task has no measure %.40q to rank by: choose from %s",
		task.Kind, task.RankBy, strings.Join(names, ", "))
}

// RankingMeasure returns the measure that ranks the runs of a task that CheckRankBy accepts.
func RankingMeasure(task corpus.Task) Measure {
	choices := RankingChoices(task)
	chosen := slices.IndexFunc(choices, func(m Measure) bool { return m.Name == task.RankBy })
	return choices[max(0, chosen)]
}

// RankingTitle heads the figure that ranks: plain "F1", unless the organizer chose another than the kind's first.
func RankingTitle(task corpus.Task) string {
	if ranksByDefault(task) {
		return "F1"
	}
	return RankingMeasure(task).Title()
}

func ranksByDefault(task corpus.Task) bool {
	return RankingMeasure(task).Name == task.Kind.Measures()[0]
}
