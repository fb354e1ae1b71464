package nn

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// A Parameter is one matrix of weights.
type Parameter struct {
	Name       string
	Rows, Cols int
	Data       []float32 `json:"-"`
}

// Weights are the parameters of a network. The embedding tables come first, in their order.
type Weights []Parameter

// Clone returns a copy that shares nothing.
func (w Weights) Clone() Weights {
	clone := slices.Clone(w)
	for i := range clone {
		clone[i].Data = slices.Clone(clone[i].Data)
	}
	return clone
}

// Zeros returns weights of the same shapes.
func (w Weights) Zeros() Weights {
	zeros := slices.Clone(w)
	for i := range zeros {
		zeros[i].Data = make([]float32, len(zeros[i].Data))
	}
	return zeros
}

// MoveTowards moves w a share of the way to target, as a step of a moving average.
func (w Weights) MoveTowards(target Weights, share float64, kernels *kernel.Set) {
	const part = 4096 // floats that stay in cache between the two passes
	for i, p := range w {
		for from := 0; from < len(p.Data); from += part {
			mean := p.Data[from:min(from+part, len(p.Data))]
			kernels.Axpy(mean, mean, float32(-share))
			kernels.Axpy(mean, target[i].Data[from:], float32(share))
		}
	}
}
