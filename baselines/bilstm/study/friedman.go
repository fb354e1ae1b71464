package study

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Friedman is the test of Friedman (1937), of whether some treatments rank above
// others in block after block.
type Friedman struct {
	Blocks int `json:"blocks"`
	// MeanRanks has one for each treatment. The highest value of a block has rank 1.
	MeanRanks []float64 `json:"mean_ranks"`
	// Statistic is corrected for ties, and PValue is by the χ² approximation.
	Statistic float64 `json:"statistic"`
	PValue    float64 `json:"p_value"`
	// CriticalDifference is how far apart two mean ranks must be to differ at 5%, by Nemenyi's test.
	CriticalDifference float64 `json:"critical_difference"`
}

// nemenyi is the 95% point of the studentized range of four treatments, over √2.
const nemenyi = 2.569

// friedman tests blocks of four values.
func friedman(blocks [][]float64) Friedman {
	n := float64(len(blocks))
	k := float64(len(blocks[0]))
	test := Friedman{
		Blocks:             len(blocks),
		MeanRanks:          make([]float64, len(blocks[0])),
		PValue:             1,
		CriticalDifference: nemenyi * math.Sqrt(k*(k+1)/(6*n)),
	}
	middle := (k + 1) / 2
	var within, between float64
	for _, block := range blocks {
		for treatment, value := range block {
			r := rank(value, block)
			test.MeanRanks[treatment] += r / n
			within += (r - middle) * (r - middle)
		}
	}
	for _, mean := range test.MeanRanks {
		between += n * n * (mean - middle) * (mean - middle)
	}
	if within > 0 {
		test.Statistic = (k - 1) * between / within
		test.PValue = distuv.ChiSquared{K: k - 1}.Survival(test.Statistic)
	}
	return test
}

// rank gives equal values the mean of their ranks.
func rank(value float64, block []float64) float64 {
	r := 0.5
	for _, other := range block {
		switch {
		case other > value:
			r++
		case other == value:
			r += 0.5
		}
	}
	return r
}
