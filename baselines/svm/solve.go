package svm

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/ddiboard/ddiboard/baselines/learn"
)

// Bounds on the spread of the projected gradients. The fine one is LIBLINEAR's
// default. The rough one takes a third of the epochs, and is enough to choose a threshold.
const (
	fineTolerance  = 0.1
	roughTolerance = 1.0
	maxEpochs      = 200
)

// A dual is an example's variable in the dual problem.
type dual struct {
	*learn.Example
	sign      float64 // +1 or -1
	alpha     float64
	diagonal  float64 // 1/(2C), which the squared hinge adds to the kernel's diagonal
	curvature float64
}

// solve minimises ½·Σ w[j]²/columnScale[j] + cost·Σ weight·max(0, 1 − y·w·x)² by dual
// coordinate descent with shrinking (Hsieh et al. 2008, algorithm 3). That is a
// plain SVM on columns scaled by √columnScale, without a scaled copy of the rows.
// columnScale and the result have an item for each column.
func solve(
	ctx context.Context, problem learn.Problem, positive func(learn.Example) bool, columnScale []float32,
) []float32 {
	examples, tolerance := problem.Examples, roughTolerance
	if problem.Final {
		tolerance = fineTolerance
	}
	duals := make([]dual, len(examples))
	for i := range examples {
		d := dual{Example: &examples[i], sign: -1, diagonal: 1 / (2 * cost * examples[i].Weight)}
		if positive(examples[i]) {
			d.sign = 1
		}
		d.curvature = d.diagonal
		for column, value := range d.Row.All() {
			d.curvature += float64(value * value * columnScale[column])
		}
		duals[i] = d
	}

	weights := make([]float32, len(columnScale))
	random := rand.New(rand.NewPCG(problem.Seed, 0))
	active := len(duals)
	shrinkAbove := math.Inf(1)
	for epoch := 0; epoch < maxEpochs && ctx.Err() == nil; epoch++ {
		random.Shuffle(active, func(a, b int) { duals[a], duals[b] = duals[b], duals[a] })
		highest, lowest := 0.0, 0.0
		for i := 0; i < active; i++ {
			d := &duals[i]
			gradient := d.sign*float64(d.Row.Dot(weights)) - 1 + d.diagonal*d.alpha
			if d.alpha == 0 && gradient >= 0 {
				if gradient > shrinkAbove {
					active--
					duals[i], duals[active] = duals[active], duals[i]
					i--
				}
				continue
			}
			highest = max(highest, gradient)
			lowest = min(lowest, gradient)
			alpha := max(0, d.alpha-gradient/d.curvature)
			step := float32((alpha - d.alpha) * d.sign)
			d.alpha = alpha
			for column, value := range d.Row.All() {
				weights[column] += float32(step * value * columnScale[column])
			}
		}
		switch {
		case highest-lowest > tolerance:
			shrinkAbove = highest
		case active == len(duals):
			return weights
		default: // converged on the active examples: check all of them
			active, shrinkAbove = len(duals), math.Inf(1)
		}
	}
	return weights
}
