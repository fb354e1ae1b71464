package nn

import (
	"math"
	"slices"

	"gorgonia.org/gorgonia"
)

// Moments are Adam's running means of each weight's gradient and of its square.
type Moments struct {
	Steps        int
	Mean, Square Weights
}

// NewMoments returns the moments before the first step.
func NewMoments(weights Weights) *Moments {
	return &Moments{Mean: weights.Zeros(), Square: weights.Zeros()}
}

const (
	beta1, beta2, epsilon = 0.9, 0.999, 1e-8
	defaultMaxNorm        = 5
	// cachedFloats is how many floats of each tensor stay in cache from one pass over them to the next.
	cachedFloats = 2048
)

// adam is a gorgonia.Solver. Gorgonia's own Adam would not do: it hides its moments
// from a checkpoint, and copies every tensor four times a step.
// Of an embedding table, only the rows that the batch used move.
type adam struct {
	*Moments
	pool      *Pool
	embedding *embedding
	rate      float64
	// maxNorm is the length to which a longer gradient is cut.
	maxNorm float64
	// These have an element for each parameter.
	rateFactors []float64
	grads       [][]float32
	squares     []float32
}

var _ gorgonia.Solver = (*adam)(nil)

func newAdam(g *Graph, moments *Moments) *adam {
	n := len(g.parameters)
	return &adam{
		Moments:     moments,
		pool:        g.batch.Pool,
		embedding:   g.embedding,
		maxNorm:     defaultMaxNorm,
		rateFactors: slices.Repeat([]float64{1}, n),
		grads:       make([][]float32, n),
		squares:     make([]float32, n),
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
	clip := float32(min(1, a.maxNorm/norm))
	a.pool.Run(len(model), func(w *Worker, i int) {
		weights := Floats(model[i].Value())
		grad, mean, square := a.grads[i], a.Mean[i].Data, a.Square[i].Data
		step := float32(-rate * a.rateFactors[i])
		isTable := i < len(a.embedding.tables)
		a.eachRangeWithGradient(i, func(start, end int) {
			for from := start; from < end; from += cachedFloats {
				to := min(from+cachedFloats, end)
				direction := grad[from:to]
				w.Adam(direction, mean[from:to], square[from:to], clip, beta1, beta2, float32(epsilon*root))
				if isTable {
					w.Axpy(weights[from:to], direction, step)
					continue
				}
				// Axpy alone rounds differently, and would change every published figure.
				w.Scale(direction, step)
				w.Axpy(weights[from:to], direction, 1)
			}
		})
	})
	return nil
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
