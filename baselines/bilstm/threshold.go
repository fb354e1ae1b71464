package bilstm

import (
	"math"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Decide answers each pair with its likeliest class, once the probability of no
// relation is multiplied by threshold. So 1 changes nothing, and less finds more.
func Decide(
	task corpus.Task, documents []corpus.Document, probabilities [][]float64, threshold float64,
) corpus.Answers {
	classes := make([][]int, len(probabilities))
	for pair, p := range probabilities {
		classes[pair] = model.WithFurtherLabels(task, decideClass(p, threshold), p)
	}
	return model.Answers(task, documents, classes)
}

func decideClass(probabilities []float64, threshold float64) int {
	best := 1 + model.Best(probabilities[1:])
	if probabilities[best] > threshold*probabilities[0] {
		return best
	}
	return 0
}

// DevF1 is the ranking measure of what Decide makes of the dev pairs' probabilities, or nil if dev has no documents.
func DevF1(data model.Data, probabilities [][]float64, threshold float64) *float64 {
	return data.DevF1(Decide(data.Task, data.Dev.Documents, probabilities, threshold))
}

// TuneThreshold returns the threshold for Decide that does best on dev, given
// its pairs' probabilities. A dev split is small, so it takes the middle of the
// best range of thresholds, and not a lucky peak. With nothing to go on it returns 1.
func TuneThreshold(data model.Data, probabilities [][]float64) float64 {
	const steps, reach = 8, 3 // in factors of √2
	if len(probabilities) == 0 {
		return 1
	}
	at := func(step int) float64 { return math.Exp2(float64(step) / 2) }
	f1 := map[int]float64{}
	for step := -steps - reach; step <= steps+reach; step++ {
		f1[step] = *DevF1(data, probabilities, at(step))
	}
	windowSum := func(middle int) (sum float64) {
		for step := middle - reach; step <= middle+reach; step++ {
			sum += f1[step]
		}
		return sum
	}
	best := 0
	for away := 1; away <= steps; away++ {
		for _, step := range []int{-away, away} {
			if windowSum(step) > windowSum(best) {
				best = step
			}
		}
	}
	return at(best)
}
