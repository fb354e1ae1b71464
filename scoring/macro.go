package scoring

import (
	"math/big"
	"slices"
)

// averagesAsSemEval2010 reports whether a mean leaves out the types that the gold lacks, as that
// task's scorer does. The DDI tasks' means are over all the types, and so are those of tasks in their formats.
func (s *Scorer) averagesAsSemEval2010() bool { return s.ranking.Averages() || s.task.Format != "" }

// macro returns the means that a score reports.
func (s *Scorer) macro(byType []tally) Macro {
	if !s.averagesAsSemEval2010() {
		return macroOf(byType, false)
	}
	return exactMacroOf(slices.DeleteFunc(slices.Clone(byType), func(t tally) bool { return t.gold == 0 }))
}

// figureOf returns the function that gives a measure's figure on a sample, from the sums of its tallies.
func (s *Scorer) figureOf(m Measure) func(totals []tally) float64 {
	if !m.Averages() {
		return func(totals []tally) float64 { return totals[0].f1() }
	}
	goldTypesOnly := s.averagesAsSemEval2010()
	return func(totals []tally) float64 { return m.average(macroOf(totals, goldTypesOnly)) }
}

func macroOf(byType []tally, goldTypesOnly bool) Macro {
	var macro Macro
	n := 0.0
	for _, t := range byType {
		if goldTypesOnly && t.gold == 0 {
			continue
		}
		n++
		macro.Precision += t.precision()
		macro.Recall += t.recall()
		macro.MeanF1 += t.f1()
	}
	if n == 0 {
		return macro
	}
	macro.Precision /= n
	macro.Recall /= n
	macro.MeanF1 /= n
	if macro.Precision+macro.Recall > 0 {
		macro.F1 = 2 * macro.Precision * macro.Recall / (macro.Precision + macro.Recall)
	}
	return macro
}

// exactMacroOf rounds each figure once, so that runs with equal means share a rank.
// Added as floats, 0.1 + 0.2 + 0.3 would beat 0.3 + 0.2 + 0.1.
func exactMacroOf(byType []tally) Macro {
	var precision, recall, meanF1, f1 big.Rat
	add := func(mean *big.Rat, part credit, whole int) {
		if whole > 0 {
			mean.Add(mean, big.NewRat(int64(part), int64(whole*len(byType))))
		}
	}
	for _, t := range byType {
		add(&precision, t.credit, 2*t.predicted)
		add(&recall, t.credit, 2*t.gold)
		add(&meanF1, t.credit, t.gold+t.predicted)
	}
	if sum := new(big.Rat).Add(&precision, &recall); sum.Sign() > 0 {
		f1.Mul(&precision, &recall)
		f1.Add(&f1, &f1)
		f1.Quo(&f1, sum)
	}
	rounded := func(exact *big.Rat) float64 {
		nearest, _ := exact.Float64()
		return nearest
	}
	return Macro{Precision: rounded(&precision), Recall: rounded(&recall), F1: rounded(&f1), MeanF1: rounded(&meanF1)}
}
