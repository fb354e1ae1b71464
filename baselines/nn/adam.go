package nn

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
// Of an embedding table, only the rows that the batch used move.
type adam struct {
	*Moments
	pool      *Pool
	embedding *embedding
	rate      float64
	// These have an element for each parameter.
	grads   [][]float32
	squares []float32
	errs    []error
}

var _ gorgonia.Solver = (*adam)(nil)

func newAdam(g *Graph, moments *Moments) *adam {
	n := len(g.parameters)
	return &adam{
		Moments:   moments,
		pool:      g.batch.Pool,
		embedding: g.embedding,
		grads:     make([][]float32, n),
		squares:   make([]float32, n),
		errs:      make([]error, n),
	}
}

func (a *adam) Step(model []gorgonia.ValueGrad) error {
	for i, node := range model {
		grad, err := node.Grad()
		if err != nil {
			return err
		}
		a.grads[i] = Floats(grad)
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
	clip := float32(min(1, maxNorm/norm))
	a.pool.Run(len(model), func(w *Worker, i int) {
		weights := Floats(model[i].Value())
		grad, mean, square := a.grads[i], a.Mean[i].Data, a.Square[i].Data
		isTable := i < len(a.embedding.tables)
		a.eachRangeWithGradient(i, func(from, to int) {
			w.Adam(grad[from:to], mean[from:to], square[from:to], clip, beta1, beta2, float32(epsilon*root))
			if isTable {
				w.Axpy(weights[from:to], grad[from:to], float32(-rate))
			}
		})
		if !isTable {
			a.errs[i] = descent.Step(model[i : i+1])
		}
	})
	return errors.Join(a.errs...)
}

func (a *adam) norm() float64 {
	a.pool.Run(len(a.grads), func(w *Worker, i int) {
		var sum float32
		a.eachRangeWithGradient(i, func(from, to int) { sum += w.Dot(a.grads[i][from:to], a.grads[i][from:to]) })
		a.squares[i] = sum
	})
	var sum float64
	for _, square := range a.squares {
		sum += float64(square)
	}
	return math.Sqrt(sum)
}

// eachRangeWithGradient visits the ranges of parameter i that have a gradient.
func (a *adam) eachRangeWithGradient(i int, visit func(from, to int)) {
	if i >= len(a.embedding.tables) {
		visit(0, len(a.grads[i]))
		return
	}
	size := a.embedding.tables[i].Size
	for _, row := range a.embedding.touched[i] {
		visit(int(row)*size, int(row+1)*size)
	}
}
