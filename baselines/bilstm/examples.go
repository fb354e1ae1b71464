package bilstm

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// An exampleSet has no repeats. A list of drugs is read as one token, so its members' pairs
// give the same example. Keeping one spares work, and in training it keeps a sentence
// with a long list from counting dozens of times.
type exampleSet struct {
	examples []nn.Example
	indexes  map[string]int
}

// add returns the example's index.
func (s *exampleSet) add(example nn.Example) int {
	key := binary.AppendUvarint(make([]byte, 0, 512), uint64(example.Class))
	for _, rows := range example.Rows {
		for _, row := range rows {
			key = binary.AppendUvarint(key, uint64(row))
		}
	}
	if index, ok := s.indexes[string(key)]; ok {
		return index
	}
	if s.indexes == nil {
		s.indexes = map[string]int{}
	}
	s.indexes[string(key)] = len(s.examples)
	s.examples = append(s.examples, example)
	return len(s.examples) - 1
}

// encodeForTraining adds the pairs that training uses, once for each of their classes.
func (e *encoder) encodeForTraining(set *exampleSet, instances []prep.Instance, targets [][]int) {
	for pair := range instances {
		for _, class := range targets[pair] {
			if class != model.Unknown && e.Filter.Trains(&instances[pair]) {
				_, example := e.encode(&instances[pair])
				example.Class = class
				set.add(example)
			}
		}
	}
}

// distinctExamples are the examples of some pairs, without repeats.
type distinctExamples struct {
	examples []nn.Example
	// indexOf has each pair's index in examples, or -1 if the pair is left out.
	indexOf []int
}

// encodeForPrediction encodes the pairs that the network is asked about.
func (e *encoder) encodeForPrediction(instances []prep.Instance) distinctExamples {
	var set exampleSet
	indexOf := slices.Repeat([]int{-1}, len(instances))
	for pair := range instances {
		if e.Filter.Predicts(&instances[pair]) {
			_, example := e.encode(&instances[pair])
			indexOf[pair] = set.add(example)
		}
	}
	return distinctExamples{set.examples, indexOf}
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
