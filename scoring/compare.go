package scoring

import (
	"math"
	"slices"
)

// A Comparison says whether two runs really differ in the ranking measure's F1.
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

// Compare tests two tables. It panics unless they are of the same documents.
func Compare(a, b *Table) Comparison {
	mustPair(a, b)
	differences := a.resample()
	for draw, value := range b.resample() {
		differences[draw] -= value
	}
	c := Comparison{A: a.Ranking(), B: b.Ranking(), PValue: randomize(a, b), Interval: percentiles(differences), Signature: a.signature()}
	c.Difference = c.A.F1 - c.B.F1
	return c
}

func mustPair(a, b *Table) {
	if !slices.EqualFunc(a.rows, b.rows, func(x, y row) bool { return x.document.ID == y.document.ID }) {
		panic("scoring: the tables are not of the same documents")
	}
}

// randomize swaps the two runs' counts on a random half of the documents, and
// sees how often that parts them at least as far as they really are.
func randomize(a, b *Table) float64 {
	var sumA, sumB fraction
	var swaps []fraction // what A gains, and B loses, on each document where they differ
	for i := range a.rows {
		x, y := a.rows[i].fraction(), b.rows[i].fraction()
		sumA, sumB = sumA.plus(x), sumB.plus(y)
		if x != y {
			swaps = append(swaps, y.minus(x))
		}
	}
	observed := math.Abs(sumA.value() - sumB.value())
	random, extreme := newRandom(), 0
	for range Trials {
		var moved fraction
		for chunk := range slices.Chunk(swaps, 64) {
			coins := random.Uint64()
			for _, swap := range chunk {
				// A mask, since a branch on a coin is mispredicted half the time.
				mask := -int(coins & 1)
				moved = moved.plus(fraction{swap.top & mask, swap.bottom & mask})
				coins >>= 1
			}
		}
		if math.Abs(sumA.plus(moved).value()-sumB.minus(moved).value()) >= observed-slack {
			extreme++
		}
	}
	return float64(extreme+1) / (Trials + 1)
}
