package network

import (
	"errors"
	"math"

	"gorgonia.org/gorgonia"
)

// Moments are Adam's running means of each weight's gradient and of its square.
type Moments struct {
	Steps        int
	Mean, Square Weights
}

// NewMoments returns the moments before the first step.
func NewMoments(weights Weights) *Moments {
	zeros := weights.Clone()
	for _, p := range zeros {
		clear(p.Data)
	}
	return &Moments{Mean: zeros, Square: zeros.Clone()}
}

const (
	beta1, beta2, epsilon = 0.9, 0.999, 1e-8
	// maxNorm is the length to which a longer gradient is cut.
	maxNorm = 5
)

// adam is a gorgonia.Solver. It turns each gradient into Adam's direction, and
// Gorgonia's plain solver takes the step. Gorgonia's own Adam would not do: it
// hides its moments from a checkpoint, and copies every tensor four times a step.
// Of a table, only the rows that the batch used move.
type adam struct {
	*Moments
	crew  *crew
	embed *embed
	rate  float64
	// These have an element for each parameter.
	grads   [][]float32
	squares []float32
	errs    []error
}

var _ gorgonia.Solver = (*adam)(nil)

func (a *adam) Step(model []gorgonia.ValueGrad) error {
	if a.grads == nil {
		a.grads, a.squares, a.errs = make([][]float32, len(model)), make([]float32, len(model)), make([]error, len(model))
	}
	for i, node := range model {
		grad, err := node.Grad()
		if err != nil {
			return err
		}
		a.grads[i] = floats(grad)
	}
	norm := a.norm()
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return ErrDiverged
	}
	a.Steps++
	// The corrections for the moments' start at zero, as in section 2 of Kingma and Ba (2015).
	root := math.Sqrt(1 - math.Pow(beta2, float64(a.Steps)))
	rate := a.rate * root / (1 - math.Pow(beta1, float64(a.Steps)))
	descent := gorgonia.NewVanillaSolver(gorgonia.WithLearnRate(rate))
	a.crew.run(len(model), func(w *worker, i int) {
		weights, grad, sparse := floats(model[i].Value()), a.grads[i], i < len(a.embed.tables)
		a.eachLivePart(i, func(from, to int) {
			w.Adam(grad[from:to], a.Mean[i].Data[from:to], a.Square[i].Data[from:to], float32(min(1, maxNorm/norm)), beta1, beta2, float32(epsilon*root))
			if sparse {
				w.Axpy(weights[from:to], grad[from:to], float32(-rate))
			}
		})
		if !sparse {
			a.errs[i] = descent.Step(model[i : i+1])
		}
	})
	return errors.Join(a.errs...)
}

func (a *adam) norm() float64 {
	a.crew.run(len(a.grads), func(w *worker, i int) {
		var sum float32
		a.eachLivePart(i, func(from, to int) { sum += w.Dot(a.grads[i][from:to], a.grads[i][from:to]) })
		a.squares[i] = sum
	})
	var sum float64
	for _, square := range a.squares {
		sum += float64(square)
	}
	return math.Sqrt(sum)
}

// eachLivePart visits the ranges of parameter i that have a gradient.
func (a *adam) eachLivePart(i int, visit func(from, to int)) {
	if i >= len(a.embed.tables) {
		visit(0, len(a.grads[i]))
		return
	}
	size := a.embed.tables[i].Size
	for _, row := range a.embed.touched[i] {
		visit(int(row)*size, int(row+1)*size)
	}
}
