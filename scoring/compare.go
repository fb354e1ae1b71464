package scoring

import (
	"math"
	"slices"
)

// A Comparison says whether two runs really differ by a measure.
type Comparison struct {
	// Difference is A minus B.
	Difference float64 `json:"difference"`
	// PValue is two-sided, by paired approximate randomization.
	PValue float64 `json:"p_value"`
	// Interval is that of the difference, by the paired bootstrap.
	Interval  Interval `json:"interval"`
	A         Measures `json:"a"`
	B         Measures `json:"b"`
	Signature string   `json:"signature"`
}

// Significant reports whether the p-value is at most 0.05.
func (c Comparison) Significant() bool { return c.PValue <= 0.05 }

// Compare tests two runs by a measure. It panics unless their counts are of the same documents.
func Compare(m Measure, a, b *Counts) Comparison {
	mustPair(a, b)
	differences := a.resample(m)
	for draw, figure := range b.resample(m) {
		differences[draw] -= figure
	}
	resultA, resultB := a.Result(m), b.Result(m)
	return Comparison{
		Difference: resultA.F1 - resultB.F1,
		PValue:     randomize(a.scorer.figureOf(m), a.tallies(m), b.tallies(m)),
		Interval:   percentiles(differences),
		A:          resultA,
		B:          resultB,
		Signature:  a.signature(),
	}
}

func mustPair(a, b *Counts) {
	if !slices.EqualFunc(a.rows, b.rows, func(x, y countRow) bool { return x.document.ID == y.document.ID }) {
		panic("scoring: the counts are not of the same documents")
	}
}

// randomize swaps two runs' tallies on a random half of the documents, and
// sees how often that parts them at least as far as they really are.
func randomize(figure func([]tally) float64, a, b [][]tally) float64 {
	sumsA, sumsB := sums(a), sums(b)
	observed := math.Abs(figure(sumsA) - figure(sumsB))
	gains, documents := swapGains(a, b)
	subtotals := make([][]subsetSums, len(gains))
	for i := range gains {
		subtotals[i] = sumSubsets(gains[i])
	}
	random := newRandom()
	coins := make([]uint64, (documents+63)/64)
	swappedA, swappedB := make([]tally, len(a)), make([]tally, len(b))
	extreme := 0
	for range Trials {
		for i := range coins {
			coins[i] = random.Uint64()
		}
		for i := range gains {
			moved := sumOfHeads(subtotals[i], coins)
			swappedA[i] = sumsA[i].plus(moved)
			swappedB[i] = sumsB[i].minus(moved)
		}
		if math.Abs(figure(swappedA)-figure(swappedB)) >= observed-slack {
			extreme++
		}
	}
	return float64(extreme+1) / (Trials + 1)
}

// swapGains lists what A gains by a swap, and B loses, on each of the documents where they differ.
func swapGains(a, b [][]tally) (gains [][]tally, documents int) {
	gains = make([][]tally, len(a))
	if len(a) == 0 {
		return gains, 0
	}
	for d := range a[0] {
		same := slices.EqualFunc(a, b, func(x, y []tally) bool { return x[d] == y[d] })
		if same {
			continue
		}
		for i := range gains {
			gains[i] = append(gains[i], b[i][d].minus(a[i][d]))
		}
	}
	return gains, len(gains[0])
}

// coinsAtOnce is how many documents a trial swaps with one addition. It divides 64.
const coinsAtOnce = 4

// subsetSums has the sum of each subset of a few gains, at the index whose bits say which are in it.
type subsetSums [1 << coinsAtOnce]tally

func sumSubsets(gains []tally) []subsetSums {
	all := make([]subsetSums, (len(gains)+coinsAtOnce-1)/coinsAtOnce)
	for i, gain := range gains {
		sums := &all[i/coinsAtOnce]
		for subset := range sums {
			if subset&(1<<(i%coinsAtOnce)) != 0 {
				sums[subset] = sums[subset].plus(gain)
			}
		}
	}
	return all
}

// sumOfHeads adds up the gains whose bit is set in coins.
func sumOfHeads(subtotals []subsetSums, coins []uint64) tally {
	var sum tally
	for i := range subtotals {
		firstCoin := uint(i) * coinsAtOnce
		subset := (coins[firstCoin/64] >> (firstCoin % 64)) % (1 << coinsAtOnce)
		sum = sum.plus(subtotals[i][subset])
	}
	return sum
}
