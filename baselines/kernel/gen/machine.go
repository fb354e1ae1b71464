package main

import "math"

// A machine writes vector routines in one instruction set. V is a register of
// floats or of integers as wide as they, and S is a slice of floats in memory.
// The methods are exported because the linter sees no call through a generic interface.
type machine[V, S any] interface {
	// Begin starts a routine. Its arguments are then known by their names.
	Begin(name, signature string)
	// Each runs body on every vector of the named slice, and ends the routine.
	Each(slice string, body func())
	// Total is Each for a routine that returns the sum of all that body adds to sum.
	Total(slice string, body func(sum V))

	Slice(name string) S
	// Quarters cuts a slice into four, each as long as the slice named unit.
	Quarters(name, unit string) [4]S
	// Scalar has an argument in every lane.
	Scalar(name string) V
	// Counter has, in the body, the named argument plus each lane's index in the slice.
	Counter(first string) V
	Constant(bits uint32) V
	// Hold loads constants once, if that pays. The routine must not overwrite them.
	Hold(constants ...float32)

	// These reach the body's lanes of a slice, and nothing past its end, where a load gives zeros.
	Load(from S) V
	Store(v V, to S)
	// Prefetch asks for the same lanes of the rows to come, which are seldom in cache.
	Prefetch(slices ...S)

	// These return a new register.
	Unary(o operation, x V) V
	Binary(o operation, x, y V) V
	Shift(o operation, x V, bits uint8) V

	// These round only once. MultiplyAdd returns x·y + addend, and may overwrite x.
	MultiplyAdd(x, y, addend V) V
	AddProduct(sum, x, y V)
	SubtractProduct(sum, x, y V)
}

type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	smaller // keeps a NaN in y
	larger  // keeps a NaN in y
	addIntegers
	subtractIntegers
	multiplyIntegers
	and
	unless // y's bits that x lacks
	xor

	squareRoot
	nearestInteger
	toFloat

	shiftLeft
	shiftRight
	shiftRightSigned
)

// prefetchDistance is in bytes.
const prefetchDistance = 3200

// routines describes the vector routines to a machine.
type routines[V, S any] struct{ machine[V, S] }

func (m routines[V, S]) float(x float32) V { return m.Constant(math.Float32bits(x)) }
func (m routines[V, S]) plus(x, y V) V     { return m.Binary(add, x, y) }
func (m routines[V, S]) minus(x, y V) V    { return m.Binary(subtract, x, y) }
func (m routines[V, S]) times(x, y V) V    { return m.Binary(multiply, x, y) }
func (m routines[V, S]) over(x, y V) V     { return m.Binary(divide, x, y) }

// polynomial takes its coefficients from the highest power down.
func (m routines[V, S]) polynomial(x V, coefficients ...float32) V {
	sum := m.float(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = m.MultiplyAdd(sum, x, m.float(c))
	}
	return sum
}
