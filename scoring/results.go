package scoring

import "fmt"

// This file sums counts into the results that people read.

// Result returns a measure's figure as F1. A near miss is a false positive and
// a false negative, whatever credit the measure gives it.
func (c *Counts) Result(m Measure) Measures {
	result := c.mentionMeasures(m).measures()
	if m.Averages() {
		macro := c.scorer.macro(sums(c.tallies(m)))
		result.Precision, result.Recall, result.F1 = macro.Precision, macro.Recall, m.average(macro)
	}
	return result
}

// Ranking is the result of the measure that ranks the task.
func (c *Counts) Ranking() Measures { return c.Result(c.scorer.ranking) }

// Score returns all the results. Its notices are empty: those belong to the Run.
func (c *Counts) Score() Score {
	task := c.scorer.task
	score := Score{
		Task:      task.Name,
		Split:     c.scorer.splitName,
		Signature: c.signature(),
		Notices:   Notices{},
		Interval:  c.Interval(c.scorer.ranking),
		Totals:    c.totals(),
	}
	byDefault := ranksByDefault(task)
	if byDefault {
		score.FillRanking()
	} else {
		score.Ranked = c.ranked()
	}
	for source, part := range c.bySource() {
		if source == "" {
			continue
		}
		if score.BySource == nil {
			score.BySource = map[string]Totals{}
		}
		totals := part.totals()
		if !byDefault {
			totals.Ranked = part.ranked()
		}
		score.BySource[source] = totals
	}
	if task.Kind.Typed() && len(task.Types) > 0 {
		macro, _ := FindMeasure("macro_f1")
		byType := sums(c.tallies(macro))
		score.Macro = new(c.scorer.macro(byType))
		score.ByType = map[string]Measures{}
		for i, name := range task.Types {
			score.ByType[name] = byType[i].measures()
		}
	}
	return score
}

func (c *Counts) ranked() *Ranking {
	return &Ranking{Measure: c.scorer.ranking.Name, Measures: c.Ranking()}
}

func (c *Counts) signature() string {
	if all := len(c.scorer.documents); len(c.rows) < all {
		return fmt.Sprintf("%s|documents:%d/%d", c.scorer.signature, len(c.rows), all)
	}
	return c.scorer.signature
}

func (c *Counts) totals() Totals {
	var totals Totals
	for _, m := range c.scorer.measures {
		if m.pairField != nil {
			*m.pairField(&totals) = c.pairMeasures(m)
		} else {
			*m.mentionField(&totals) = c.mentionMeasures(m)
		}
	}
	return totals
}

func (c *Counts) pairMeasures(m Measure) *PairMeasures {
	result := &PairMeasures{Measures: c.Result(m)}
	if !c.scorer.units.has(negativeUnit) {
		return result
	}
	negatives, answers := 0, 0
	for cell := range c.cellsOf(m.unit | negativeUnit) {
		answers += cell.n
		if cell.units == negativeUnit {
			negatives += cell.n
		}
	}
	result.TN = &negatives
	result.Accuracy = new(ratio(result.TP+negatives, answers))
	return result
}

func (c *Counts) mentionMeasures(m Measure) *MentionMeasures {
	var result MentionMeasures
	var sum tally
	for cell := range c.cellsOf(m.unitIn(c.scorer.task.Kind)) {
		m.addCell(cell, &sum, &sum)
		switch {
		case cell.predicted == none:
			result.Missed += cell.n
		case cell.gold == none:
			result.Spurious += cell.n
		case m.credit(cell.match) == fullCredit:
			result.Correct += cell.n
		case m.credit(cell.match) == halfCredit:
			result.Partial += cell.n
		default:
			result.Incorrect += cell.n
		}
	}
	result.Precision, result.Recall, result.F1 = sum.precision(), sum.recall(), sum.f1()
	return &result
}
