package main

import "math"

// A machine writes vector routines in one instruction set. V is a register of
// floats or of integers as wide as they, and S is a slice of floats in memory.
type machine[V, S any] interface {
	// begin starts a routine. Its arguments are then known by their names.
	begin(name, signature string)
	// each runs body on every vector of the named slice, and ends the routine.
	each(slice string, body func())
	// total is each for a routine that returns the sum of all that body adds to sum.
	total(slice string, body func(sum V))

	slice(name string) S
	// quarters cuts a slice into four, each as long as the slice named unit.
	quarters(name, unit string) [4]S
	// scalar has an argument in every lane.
	scalar(name string) V
	// counter has, in the body, the named argument plus each lane's index in the slice.
	counter(first string) V
	constant(bits uint32) V
	// hold loads constants once, if that pays. The routine must not overwrite them.
	hold(constants ...float32)

	// These reach the body's lanes of a slice, and nothing past its end, where a load gives zeros.
	load(from S) V
	store(v V, to S)
	// prefetch asks for the same lanes of the rows to come, which are seldom in cache.
	prefetch(slices ...S)

	// These return a new register.
	unary(o operation, x V) V
	binary(o operation, x, y V) V
	shift(o operation, x V, bits uint8) V

	// These round only once. multiplyAdd returns x·y + addend, and may overwrite x.
	multiplyAdd(x, y, addend V) V
	addProduct(sum, x, y V)
	subtractProduct(sum, x, y V)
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

func (m routines[V, S]) float(x float32) V { return m.constant(math.Float32bits(x)) }
func (m routines[V, S]) plus(x, y V) V     { return m.binary(add, x, y) }
func (m routines[V, S]) minus(x, y V) V    { return m.binary(subtract, x, y) }
func (m routines[V, S]) times(x, y V) V    { return m.binary(multiply, x, y) }
func (m routines[V, S]) over(x, y V) V     { return m.binary(divide, x, y) }

// polynomial takes its coefficients from the highest power down.
func (m routines[V, S]) polynomial(x V, coefficients ...float32) V {
	sum := m.float(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = m.multiplyAdd(sum, x, m.float(c))
	}
	return sum
}
