package bilstm

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// distinctExamples are the examples of some pairs, without repeats. A list of drugs is read
// as one token, so its members' pairs give the same example. Keeping one spares work, and in
// training it keeps a sentence with a long list from counting dozens of times.
type distinctExamples struct {
	examples []nn.Example
	// indexOf has each pair's index in examples, or -1 if the pair is left out.
	indexOf []int
}

// encodeDistinct encodes the pairs, but for those whose class is below 0.
func (e *encoder) encodeDistinct(instances []prep.Instance, class func(pair int) int) distinctExamples {
	d := distinctExamples{indexOf: make([]int, len(instances))}
	seen := map[string]int{}
	for pair := range instances {
		d.indexOf[pair] = -1
		if class(pair) < 0 {
			continue
		}
		_, example := e.encode(&instances[pair])
		example.Class = class(pair)
		key := fmt.Sprint(example)
		if _, ok := seen[key]; !ok {
			seen[key] = len(d.examples)
			d.examples = append(d.examples, example)
		}
		d.indexOf[pair] = seen[key]
	}
	return d
}

// encodeForTraining encodes the pairs that training uses, once for each of their classes.
func (e *encoder) encodeForTraining(instances []prep.Instance, targets [][]int) []nn.Example {
	var used []prep.Instance
	var classes []int
	for pair := range instances {
		for _, class := range targets[pair] {
			if e.Filter.Trains(&instances[pair]) {
				used = append(used, instances[pair])
				classes = append(classes, class)
			}
		}
	}
	return e.encodeDistinct(used, func(i int) int { return classes[i] }).examples
}

// encodeForPrediction encodes the pairs that the network is asked about.
func (e *encoder) encodeForPrediction(instances []prep.Instance) distinctExamples {
	return e.encodeDistinct(instances, func(pair int) int {
		if !e.Filter.Predicts(&instances[pair]) {
			return -1
		}
		return 0
	})
}

// predict gives every pair its probabilities. One that is left out has no interaction.
func (d distinctExamples) predict(ctx context.Context, predictor *network.Predictor, classes int) ([][]float64, error) {
	order := indexes(len(d.examples))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(d.examples[i].Len(), d.examples[j].Len()) })
	answers := make([][]float32, len(order))
	for part := range slices.Chunk(order, predictionBatch) {
		var batch []nn.Example
		for _, i := range part {
			batch = append(batch, d.examples[i])
		}
		predictions, err := predictor.Predict(batch)
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for k, i := range part {
			answers[i] = predictions[k].Probabilities
		}
	}
	probabilities := make([][]float64, len(d.indexOf))
	for pair, i := range d.indexOf {
		if i >= 0 {
			probabilities[pair] = toFloat64(answers[i])
		} else {
			probabilities[pair] = make([]float64, classes)
			probabilities[pair][0] = 1
		}
	}
	return probabilities, nil
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
