package bilstm

import (
	"math"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Decide answers each pair with its likeliest class, once the probability of no
// interaction is multiplied by threshold. So 1 changes nothing, and less finds more.
func Decide(task corpus.Task, probabilities [][]float64, threshold float64) corpus.Answers {
	classes := make([]int, len(probabilities))
	for pair, p := range probabilities {
		if best := 1 + model.Best(p[1:]); p[best] > threshold*p[0] {
			classes[pair] = best
		}
	}
	return model.Answers(task, classes)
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
		f1[step] = *data.DevF1(Decide(data.Task, probabilities, at(step)))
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
