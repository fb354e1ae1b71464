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

// A fraction is F1 before its division, 2TP over 2TP + FP + FN. Both parts add
// up over documents, so resampling only adds.
type fraction struct{ top, bottom int }

func (f fraction) plus(g fraction) fraction  { return fraction{f.top + g.top, f.bottom + g.bottom} }
func (f fraction) minus(g fraction) fraction { return fraction{f.top - g.top, f.bottom - g.bottom} }
func (f fraction) value() float64            { return ratio(f.top, f.bottom) }

func (r row) fraction() fraction {
	return fraction{2 * r.counts.tp, 2*r.counts.tp + r.counts.fp + r.counts.fn}
}

// newRandom always starts at the same point. PCG's stream, unlike the methods
// of rand.Rand, is fixed by its definition.
func newRandom() *rand.PCG { return rand.NewPCG(2011, 2013) }

// resample returns F1 on each of Draws samples of the documents. Tables of the
// same documents get the same samples, which is what pairs them.
func (t *Table) resample() []float64 {
	fractions := make([]fraction, len(t.rows))
	for i, r := range t.rows {
		fractions[i] = r.fraction()
	}
	random, n := newRandom(), uint64(len(fractions))
	values := make([]float64, Draws)
	for draw := range values {
		var sum fraction
		// Each half of a random word picks a document, with a bias under n / 2³².
		for left := len(fractions); left > 0; left -= 2 {
			word := random.Uint64()
			sum = sum.plus(fractions[(word>>32)*n>>32])
			if left > 1 {
				sum = sum.plus(fractions[(word&math.MaxUint32)*n>>32])
			}
		}
		values[draw] = sum.value()
	}
	return values
}

// Interval is the interval of the ranking measure's F1.
func (t *Table) Interval() Interval { return percentiles(t.resample()) }

func percentiles(values []float64) Interval {
	slices.Sort(values)
	return Interval{values[tail-1], values[Draws-tail]}
}
