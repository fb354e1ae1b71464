package learn

import (
	"math"
	"testing"
)

func TestTheSearchFollowsTheMeasure(t *testing.T) {
	var scores [][]float64
	for i := range 400 {
		scores = append(scores, []float64{float64(i), 0}, nil)
	}
	for _, peak := range []float64{150, 300, 380} {
		measure := func(threshold float64) float64 { return -math.Abs(threshold - peak) }
		if got := searchThreshold(scores, 100, measure); math.Abs(got-peak) > 5 {
			t.Errorf("the threshold is %v, want about %v", got, peak)
		}
		if got := searchThreshold(scores, 5, measure); got != 0 {
			t.Errorf("five relations moved the threshold to %v", got)
		}
	}
}
