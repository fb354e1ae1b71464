package kernel

import (
	"math"
	"slices"
)

// The methods here cut each slice to the length that the routine will touch,
// so that a short one panics before any assembly runs.

// Axpy adds a·x to y. Shapes: y, x [n].
func (s *Set) Axpy(y, x []float32, a float32) { s.axpy(y, x[:len(y)], a) }

// Dot returns Σ x·y. Shapes: x, y [n].
func (s *Set) Dot(x, y []float32) float32 { return s.dot(x, y[:len(x)]) }

// Mul sets z to x·y, element by element. Shapes: z, x, y [n].
func (s *Set) Mul(z, x, y []float32) { s.mul(z, x[:len(z)], y[:len(z)]) }

// Scale multiplies x by a.
func (s *Set) Scale(x []float32, a float32) { s.affine(x, a, 0) }

// Gelu sets y to x·Φ(x), where Φ is the normal distribution function. Φ stops
// falling at x = -6, which keeps y clear of subnormal numbers. Shapes: y, x [n].
func (s *Set) Gelu(y, x []float32) { s.gelu(y, x[:len(y)]) }

// GeluBackward sets dx, which may be dy, to dy times the slope of Gelu at x. Shapes: dx, dy, x [n].
func (s *Set) GeluBackward(dx, dy, x []float32) { s.geluBackward(dx, dy[:len(dx)], x[:len(dx)]) }

// Normalize is the layer normalization of one row. It replaces x by
// (x - mean)·inverseDeviation, and sets y to that times gain, plus bias.
// Shapes: y, x, gain, bias [n].
func (s *Set) Normalize(y, x, gain, bias []float32, epsilon float32) (inverseDeviation float32) {
	n := len(y)
	x = x[:n]
	s.affine(x, 1, -s.sum(x)/float32(n))
	variance := s.dot(x, x) / float32(n)
	inverseDeviation = float32(1 / math.Sqrt(float64(variance+epsilon)))
	s.Scale(x, inverseDeviation)
	s.mulAdd(y, x, gain[:n], bias[:n])
	return inverseDeviation
}

// NormalizeBackward undoes Normalize, which left normal in its x. It sets dx,
// which may be dy, and adds to dGain and dBias. Shapes: all [n].
func (s *Set) NormalizeBackward(dx, dGain, dBias, dy, normal, gain []float32, inverseDeviation float32) {
	n := len(dx)
	s.mulAdd(dGain[:n], dy[:n], normal[:n], dGain[:n])
	s.Axpy(dBias[:n], dy, 1)
	s.Mul(dx, dy, gain)
	mean := s.sum(dx) / float32(n)
	along := s.Dot(dx, normal) / float32(n)
	s.affine(dx, inverseDeviation, -mean*inverseDeviation)
	s.Axpy(dx, normal, -along*inverseDeviation)
}

// Tanh replaces each of x by its hyperbolic tangent.
func (s *Set) Tanh(x []float32) { s.tanh(x) }

// TanhBackward sets dx to dy·(1 - y²). Shapes: dx, dy, y [n].
func (s *Set) TanhBackward(dx, dy, y []float32) { s.tanhBackward(dx, dy[:len(dx)], y[:len(dx)]) }

// expFloor keeps what follows a softmax clear of subnormal numbers, which are a hundred times slower.
const expFloor = -25

// Exp sets y to eˣ, for x up to 88. An x below -25 counts as -25. Shapes: y, x [n].
func (s *Set) Exp(y, x []float32) { s.exp(y, x[:len(y)], expFloor) }

// Softmax replaces x by its softmax. x must not be empty.
func (s *Set) Softmax(x []float32) {
	top := slices.Max(x)
	for i := range x {
		x[i] -= top
	}
	s.Exp(x, x)
	var sum float32
	for _, e := range x {
		sum += e
	}
	scale := 1 / sum
	for i := range x {
		x[i] *= scale
	}
}

// Dropout sets y to x with a share of it zeroed and the rest scaled up. The
// fate of x[i] is a hash of first+i, so the backward pass needs no stored mask.
// Shapes: y, x [n].
func (s *Set) Dropout(y, x []float32, first uint32, share float32) {
	s.dropout(y, x[:len(y)], first, uint32(share*(1<<24)), 1/(1-share))
}

// Adam folds scale·g into its running mean and mean square, then replaces g by
// mean / (√square + epsilon). Shapes: g, mean, square [n].
func (s *Set) Adam(g, mean, square []float32, scale, beta1, beta2, epsilon float32) {
	// Without it, the moments of a weight that gets no gradient decay into subnormal numbers.
	const nudge = 1e-15
	s.adam(g, mean[:len(g)], square[:len(g)], scale, beta1, beta2, epsilon, nudge)
}

// Cell is one step of an LSTM. From z, the gates' inputs, and the state before,
// it writes the gates, the state c and the output h. The gates' order is input,
// forget, candidate, output. Shapes: h, c, before [n]; gates, z [4n].
func (s *Set) Cell(h, c, gates, z, before []float32) {
	n := len(h)
	s.cell(h, c[:n], gates[:4*n], z[:4*n], before[:n])
}

// CellBackward undoes Cell. The gradient of h is dh + dOut. It replaces gates by
// the gradient of z, and dc, the gradient of c, by that of the state before.
// Shapes: gates [4n]; the others [n].
func (s *Set) CellBackward(gates, dc, dh, dOut, c, before []float32) {
	n := len(dc)
	s.cellBackward(gates[:4*n], dc, dh[:n], dOut[:n], c[:n], before[:n])
}
