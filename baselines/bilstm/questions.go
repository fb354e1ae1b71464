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

// questions are the distinct examples among some pairs. The members of a list
// look alike once it is folded, so this spares work, and in training it keeps a
// sentence with a long list from counting dozens of times.
type questions struct {
	examples []nn.Example
	// of has each pair's index in examples, or -1 if the pair is left out.
	of []int
}

// ask encodes the pairs that have a class of 0 or more.
func (e *encoder) ask(instances []prep.Instance, class func(pair int) int) questions {
	q := questions{of: make([]int, len(instances))}
	seen := map[string]int{}
	for pair := range instances {
		q.of[pair] = -1
		if class(pair) < 0 {
			continue
		}
		_, example := e.read(&instances[pair])
		example.Class = class(pair)
		key := fmt.Sprint(example)
		if _, ok := seen[key]; !ok {
			seen[key], q.examples = len(q.examples), append(q.examples, example)
		}
		q.of[pair] = seen[key]
	}
	return q
}

// toLearn encodes the pairs that training uses.
func (e *encoder) toLearn(instances []prep.Instance, targets []int) []nn.Example {
	return e.ask(instances, func(pair int) int {
		if !e.Filter.Trains(&instances[pair]) {
			return -1
		}
		return targets[pair]
	}).examples
}

// toAnswer encodes the pairs that the network is asked about.
func (e *encoder) toAnswer(instances []prep.Instance) questions {
	return e.ask(instances, func(pair int) int {
		if !e.Filter.Predicts(&instances[pair]) {
			return -1
		}
		return 0
	})
}

// answer gives every pair its probabilities. One that is left out has no interaction.
func (q questions) answer(ctx context.Context, predictor *network.Predictor, classes int) ([][]float64, error) {
	order := indexes(len(q.examples))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(q.examples[i].Len(), q.examples[j].Len()) })
	answers := make([][]float32, len(order))
	for part := range slices.Chunk(order, predictionBatch) {
		var batch []nn.Example
		for _, i := range part {
			batch = append(batch, q.examples[i])
		}
		predictions, err := predictor.Predict(batch)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for k, i := range part {
			answers[i] = predictions[k].Probabilities
		}
	}
	probabilities := make([][]float64, len(q.of))
	for pair, i := range q.of {
		if i >= 0 {
			probabilities[pair] = widen(answers[i])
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
