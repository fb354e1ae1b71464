// Package network is the model of Putelli et al. (2019), section 5, as a
// graph of package nn. It reads sequences of table indexes, and knows
// nothing of text, corpora or epochs.
package network

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/nn"
)

// Attention is how the states of a sentence become one vector. It is a flag.Value.
type Attention string

// The four that the paper compares.
const (
	None     Attention = "none"
	Context  Attention = "context"
	Standard Attention = "standard"
	Self     Attention = "self"
)

// Attentions lists them in the order of the paper's tables.
func Attentions() []Attention { return []Attention{None, Context, Standard, Self} }

func (a *Attention) String() string { return string(*a) }

// Set accepts the name of an attention.
func (a *Attention) Set(name string) error {
	if !slices.Contains(Attentions(), Attention(name)) {
		return errors.New("want none, standard, context or self")
	}
	*a = Attention(name)
	return nil
}

// A Shape fixes the size of every weight.
type Shape struct {
	// A token is one row of each table, concatenated.
	Tables []nn.Table
	// Hidden is the size of one direction of an LSTM layer.
	Hidden    int
	Attention Attention
	Classes   int
	// MaxLength is the most tokens in a sentence.
	MaxLength int
}

const lstmLayers = 2

// stateSize is the size of an LSTM layer's output: both directions.
func (s Shape) stateSize() int { return 2 * s.Hidden }

func (s Shape) inputSize() (size int) {
	for _, table := range s.Tables {
		size += table.Size
	}
	return size
}

// A parameterSpec is a parameter without data. Its values start uniform within ±bound.
type parameterSpec struct {
	name       string
	rows, cols int
	bound      float64
}

func tableName(i int) string { return fmt.Sprint("table", i) }

func lstmName(layer, direction int) string {
	return fmt.Sprint("lstm", layer, []string{".forward", ".reverse"}[direction])
}

func (s Shape) parameterSpecs() (all []parameterSpec) {
	for i, table := range s.Tables {
		all = append(all, parameterSpec{tableName(i), table.Rows, table.Size, 0.5})
	}
	in, states := s.inputSize(), s.stateSize()
	for layer := range lstmLayers {
		for direction := range 2 {
			// Rows for the input, the last output, and the bias.
			rows := in + s.Hidden + 1
			bound := 1 / math.Sqrt(float64(s.Hidden))
			all = append(all, parameterSpec{lstmName(layer, direction), rows, 4 * s.Hidden, bound})
		}
		in = states
	}
	bound := 1 / math.Sqrt(float64(states))
	if s.Attention != None {
		all = append(all, parameterSpec{"attention", states + 1, states, bound})
	}
	switch s.Attention {
	case Context:
		all = append(all, parameterSpec{"context", 1, states, bound})
	case Self:
		// With small keys every word would long attend to all alike.
		all = append(all, parameterSpec{"keys", states, states, 6 * bound})
		all = append(all, parameterSpec{"positions", s.Classes, s.MaxLength * states, 0})
	}
	return append(all, parameterSpec{"classifier", s.Classes, states, bound}, parameterSpec{"bias", 1, s.Classes, 0})
}

// NewWeights returns weights to start from.
func (s Shape) NewWeights(r *rand.Rand) (weights nn.Weights) {
	for _, spec := range s.parameterSpecs() {
		data := make([]float32, spec.rows*spec.cols)
		for i := range data {
			data[i] = float32((2*r.Float64() - 1) * spec.bound)
		}
		if strings.HasPrefix(spec.name, "lstm") {
			// The forget gates start mostly open, so that a candidate is remembered from the first step.
			for i := range s.Hidden {
				data[(spec.rows-1)*spec.cols+s.Hidden+i]++
			}
		}
		weights = append(weights, nn.Parameter{Name: spec.name, Rows: spec.rows, Cols: spec.cols, Data: data})
	}
	return weights
}

// Check reports whether the weights are of this shape.
func (s Shape) Check(weights nn.Weights) error {
	if s.Hidden < 1 || s.Classes < 2 || s.MaxLength < 1 || len(s.Tables) == 0 ||
		!slices.Contains(Attentions(), s.Attention) {
		return fmt.Errorf("no network has the shape %+v", s)
	}
	fits := func(p nn.Parameter, spec parameterSpec) bool {
		return p.Name == spec.name && p.Rows == spec.rows && p.Cols == spec.cols &&
			len(p.Data) == spec.rows*spec.cols && len(p.Data) > 0
	}
	if !slices.EqualFunc(weights, s.parameterSpecs(), fits) {
		return errors.New("the weights do not fit the network's shape")
	}
	return nil
}
