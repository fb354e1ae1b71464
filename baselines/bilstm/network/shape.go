// Package network is the model of Putelli et al. (2019), section 5, as a
// Gorgonia graph of fused ops. It reads sequences of table indexes, and knows
// nothing of text, corpora or epochs.
package network

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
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

// A Table is an embedding: Rows vectors of length Size.
type Table struct{ Rows, Size int }

// A Shape fixes the size of every weight.
type Shape struct {
	// A token is one row of each table, concatenated.
	Tables []Table
	// Hidden is the size of one direction of an LSTM layer.
	Hidden    int
	Attention Attention
	Classes   int
	// MaxLength is the most tokens in a sentence.
	MaxLength int
}

const lstmLayers = 2

func (s Shape) inputSize() (size int) {
	for _, table := range s.Tables {
		size += table.Size
	}
	return size
}

// A Parameter is one matrix of weights. A layer's has a row for each input.
type Parameter struct {
	Name       string
	Rows, Cols int
	Data       []float32 `json:"-"`
}

// Weights are the parameters of a network. The tables come first, in their order.
type Weights []Parameter

// Clone returns a copy that shares nothing.
func (w Weights) Clone() Weights {
	clone := slices.Clone(w)
	for i := range clone {
		clone[i].Data = slices.Clone(clone[i].Data)
	}
	return clone
}

// blueprint is a parameter without data. Its values start uniform within ±bound.
type blueprint struct {
	name       string
	rows, cols int
	bound      float64
}

func tableName(i int) string { return fmt.Sprint("table", i) }

func lstmName(layer, direction int) string {
	return fmt.Sprint("lstm", layer, []string{".forward", ".reverse"}[direction])
}

func (s Shape) blueprints() (all []blueprint) {
	for i, table := range s.Tables {
		all = append(all, blueprint{tableName(i), table.Rows, table.Size, 0.5})
	}
	in, states := s.inputSize(), 2*s.Hidden
	for layer := range lstmLayers {
		for direction := range 2 {
			// Rows for the input, the last output, and the bias.
			all = append(all, blueprint{lstmName(layer, direction), in + s.Hidden + 1, 4 * s.Hidden, 1 / math.Sqrt(float64(s.Hidden))})
		}
		in = states
	}
	bound := 1 / math.Sqrt(float64(states))
	if s.Attention != None {
		all = append(all, blueprint{"attention", states + 1, states, bound})
	}
	switch s.Attention {
	case Context:
		all = append(all, blueprint{"context", 1, states, bound})
	case Self:
		// With small keys every word would long attend to all alike.
		all = append(all, blueprint{"keys", states, states, 6 * bound}, blueprint{"positions", s.Classes, s.MaxLength * states, 0})
	}
	return append(all, blueprint{"classifier", s.Classes, states, bound}, blueprint{"bias", 1, s.Classes, 0})
}

// NewWeights returns weights to start from.
func (s Shape) NewWeights(r *rand.Rand) (weights Weights) {
	for _, b := range s.blueprints() {
		data := make([]float32, b.rows*b.cols)
		for i := range data {
			data[i] = float32((2*r.Float64() - 1) * b.bound)
		}
		if strings.HasPrefix(b.name, "lstm") {
			// The forget gates start mostly open, so that a candidate is remembered from the first step.
			for i := range s.Hidden {
				data[(b.rows-1)*b.cols+s.Hidden+i]++
			}
		}
		weights = append(weights, Parameter{b.name, b.rows, b.cols, data})
	}
	return weights
}

// Check reports whether the weights are of this shape.
func (s Shape) Check(weights Weights) error {
	if s.Hidden < 1 || s.Classes < 2 || s.MaxLength < 1 || len(s.Tables) == 0 || !slices.Contains(Attentions(), s.Attention) {
		return fmt.Errorf("no network has the shape %+v", s)
	}
	fits := func(p Parameter, b blueprint) bool {
		return p.Name == b.name && p.Rows == b.rows && p.Cols == b.cols && len(p.Data) == b.rows*b.cols && len(p.Data) > 0
	}
	if !slices.EqualFunc(weights, s.blueprints(), fits) {
		return errors.New("the weights do not fit the network's shape")
	}
	return nil
}
