package learn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheThresholdSeparatesWhatCanBeSeparated(t *testing.T) {
	var scores [][]float64
	var targets []int
	for i := range 400 {
		scores = append(scores, []float64{float64(i), 0})
		targets = append(targets, i/300)
	}
	if threshold, f1 := chooseThreshold(scores, targets); math.Abs(threshold-299.5) > 3 || f1 < 0.98 {
		t.Errorf("the threshold is %v, with F1 %v", threshold, f1)
	}
	if threshold, _ := chooseThreshold(scores[:305], targets[:305]); threshold != 0 {
		t.Errorf("five interactions moved the threshold to %v", threshold)
	}
}

func TestAnInteractionThatTheFilterDropsCountsAsMissed(t *testing.T) {
	if _, f1 := chooseThreshold([][]float64{{1, 0}, nil}, []int{1, 1}); f1 != 2.0/3 {
		t.Errorf("F1 is %v, want 2/3", f1)
	}
}

func TestCalibrationRecoversKnownOdds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	want := calibration{Slope: 3, Offset: -1, Sharpness: 4}
	scores := make([][]float64, 20_000)
	targets := make([]int, 20_000)
	for i := range scores {
		scores[i] = []float64{random.NormFloat64(), random.Float64(), random.Float64()}
		p := want.probabilities(scores[i], 3)
		for draw := random.Float64(); draw > p[targets[i]]; targets[i]++ {
			draw -= p[targets[i]]
		}
	}
	got := calibrate(scores, targets)
	if math.Abs(got.Slope-want.Slope) > 0.15 || math.Abs(got.Offset-want.Offset) > 0.1 ||
		math.Abs(got.Sharpness-want.Sharpness) > 0.1 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
