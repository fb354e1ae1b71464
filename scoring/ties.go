package scoring

import (
	"math"
	"slices"
)

// A Bootstrap is all that the test for ties needs of one run. Making it is
// most of that test's cost, so a board keeps one for each leading run.
type Bootstrap struct {
	score     Measures
	documents int
	// deviations has, for each draw, its figure minus the run's.
	deviations []float64
}

// Bootstrap resamples the documents.
func (c *Counts) Bootstrap(m Measure) Bootstrap {
	b := Bootstrap{score: c.Result(m), documents: len(c.rows), deviations: c.resample(m)}
	for draw := range b.deviations {
		b.deviations[draw] -= b.score.F1
	}
	return b
}

// fewestDocuments are needed to tell two runs apart. With five, the paired test's
// least p-value is 2/32, although a bootstrap of them may hardly vary.
const fewestDocuments = 6

// Ties reports for each run whether it cannot be told from the best one, which
// is itself marked. All must be of the same documents. The best is picked after
// seeing the scores, so the 95% intervals hold for all pairs of runs at once:
// each is its difference ± q standard errors. The cost grows with the square of
// the number of runs.
func Ties(runs []Bootstrap) []bool {
	if len(runs) == 0 {
		return nil
	}
	best := slices.MaxFunc(runs, func(a, b Bootstrap) int { return a.score.Compare(b.score) })
	q := criticalValue(runs)
	tied := make([]bool, len(runs))
	for i, run := range runs {
		margin := q*standardError(best.deviations, run.deviations) + slack
		tied[i] = run.documents < fewestDocuments || best.score.F1-run.score.F1 <= margin
	}
	return tied
}

// criticalValue is the 95th percentile, over the draws, of the largest standardized deviation of any pair.
func criticalValue(runs []Bootstrap) float64 {
	largest := make([]float64, Draws)
	for i, a := range runs {
		for _, b := range runs[:i] {
			se := standardError(a.deviations, b.deviations)
			if se <= slack {
				continue
			}
			for draw := range largest {
				if z := math.Abs(a.deviations[draw]-b.deviations[draw]) / se; z > largest[draw] {
					largest[draw] = z
				}
			}
		}
	}
	slices.Sort(largest)
	return largest[Draws-2*tail]
}

// TiedWithBest is [Ties] for counts. It panics unless they are of the same documents.
func TiedWithBest(m Measure, counts []*Counts) []bool {
	runs := make([]Bootstrap, len(counts))
	for i, c := range counts {
		mustPair(counts[0], c)
		runs[i] = c.Bootstrap(m)
	}
	return Ties(runs)
}

// standardError is the root mean square of the differences of two runs' deviations.
func standardError(x, y []float64) float64 {
	sum := 0.0
	for draw := range x {
		sum += (x[draw] - y[draw]) * (x[draw] - y[draw])
	}
	return math.Sqrt(sum / Draws)
}
