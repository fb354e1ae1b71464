// Package kernel is the arithmetic under the networks: matrix products, LSTM
// gates, a transformer's activations and a few vector routines on float32. Each
// has a plain version, which runs anywhere and checks the assembly generated for
// amd64 and arm64. It knows nothing of graphs, models or text.
package kernel

//go:generate go run ./gen -out fast_amd64.s -stubs fast_amd64.go -pkg kernel

import (
	"slices"
	"sync"
)

// A Precision is what a matrix product rounds its operands to. Its result is always float32.
type Precision string

const (
	// Float32 rounds nothing.
	Float32 Precision = "float32"
	// Bfloat16 keeps 8 significant bits of each value.
	Bfloat16 Precision = "bfloat16"
	// Int16 keeps each value to within 2⁻¹⁴ of the length of its row or column.
	Int16 Precision = "int16"
)

// A Set is every routine, written for one kind of processor. It is safe for
// concurrent use. Sets differ from each other in their rounding.
type Set struct {
	// Name is plain, avx2, int16, avx512, bf16 or neon.
	Name      string
	Precision Precision

	product multiplier
	// deepProduct, if there is one, makes the deep products.
	deepProduct multiplier
	transpose   func(dst []float32, dstStride int, src []float32, srcStride, quads int)

	axpy         func(y, x []float32, a float32)
	dot          func(x, y []float32) float32
	mul          func(z, x, y []float32)
	sum          func(x []float32) float32
	mulAdd       func(z, x, y, addend []float32)
	affine       func(x []float32, scale, shift float32)
	gelu         func(y, x []float32)
	geluBackward func(dx, dy, x []float32)
	tanh         func(x []float32)
	tanhBackward func(dx, dy, y []float32)
	exp          func(y, x []float32, floor float32)
	dropout      func(y, x []float32, first, threshold uint32, scale float32)
	adam         func(g, mean, square []float32, scale, beta1, beta2, epsilon, nudge float32)
	cell         func(h, c, gates, z, before []float32)
	cellBackward func(gates, dc, dh, dOut, c, before []float32)
}

var available = sync.OnceValue(func() []*Set { return append([]*Set{plainSet()}, fastSets()...) })

// Available lists the sets that this processor runs, from the plain one to the fastest.
func Available() []*Set { return available() }

// Fastest returns the fastest set that multiplies in float32, or in one of the other precisions given.
func Fastest(allowed ...Precision) *Set {
	var fastest *Set
	for _, set := range Available() {
		if set.Precision == Float32 || slices.Contains(allowed, set.Precision) {
			fastest = set
		}
	}
	return fastest
}
