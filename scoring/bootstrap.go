package scoring

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// Draws is the number of bootstrap samples behind an interval.
	Draws = 1000
	// Trials is the number of shuffles behind a p-value.
	Trials = 10000
	// tail is the number of draws left out at each end of a 95% interval.
	tail = Draws / 40
	// slack keeps rounding from telling equal differences of F1 apart.
	slack = 1e-12
)

// An Interval is a 95% percentile bootstrap interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// newRandom always starts at the same point. PCG's stream, unlike the methods
// of rand.Rand, is fixed by its definition.
func newRandom() *rand.PCG { return rand.NewPCG(2011, 2013) }

// resample returns the measure's figure on each of Draws samples of the documents.
// Counts of the same documents get the same samples, which is what pairs them.
func (c *Counts) resample(m Measure) []float64 {
	lists := c.tallies(m)
	// Each list has a copy of one random stream, and so gets the same samples.
	randoms := make([]*rand.PCG, len(lists))
	for i := range randoms {
		randoms[i] = newRandom()
	}
	figure := c.scorer.figureOf(m)
	totals := make([]tally, len(lists))
	figures := make([]float64, Draws)
	n := len(c.rows)
	var kept []uint16
	if 0 < n && n <= fewDocuments {
		kept = c.scorer.keptSamples(n)
	}
	for draw := range figures {
		for i, list := range lists {
			if kept != nil {
				totals[i] = sumOfPicks(list, kept[draw*n:][:n])
			} else {
				totals[i] = sumOfSample(list, randoms[i])
			}
		}
		figures[draw] = figure(totals)
	}
	return figures
}

// sumOfSample adds up as many tallies as the list has, drawn with replacement.
// Each half of a random word picks one of the n, with a bias under n / 2³².
// Adding while drawing costs less than drawing the sample first.
func sumOfSample(list []tally, random *rand.PCG) tally {
	n := uint64(len(list))
	var sum tally
	for left := n; left >= 2; left -= 2 {
		word := random.Uint64()
		sum = sum.plus(list[(word>>32)*n>>32])
		sum = sum.plus(list[(word&math.MaxUint32)*n>>32])
	}
	if n%2 == 1 {
		sum = sum.plus(list[(random.Uint64()>>32)*n>>32])
	}
	return sum
}

// Interval is the interval of a measure's figure.
func (c *Counts) Interval(m Measure) Interval { return percentiles(c.resample(m)) }

func percentiles(values []float64) Interval {
	slices.Sort(values)
	return Interval{values[tail-1], values[Draws-tail]}
}
