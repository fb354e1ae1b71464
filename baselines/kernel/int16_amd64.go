package kernel

import "math"

// integerUnit multiplies in 16-bit integers, of which a vector holds twice as many as of floats.
//
// Each row of a and each column of b is rounded to a whole number of its own step. The step is the
// least power of two that keeps its length under 2¹⁴ steps, so no sum of products can overflow.
//
// A processor has more adders than multipliers, so a tile uses Winograd's (1968) inner product:
//
//	a₀·b₀ + a₁·b₁ = (a₀ + b₁)·(a₁ + b₀) - a₀·a₁ - b₀·b₁
//
// The last two terms, summed over a row or a column, are its excess.
//
// A rounded row is groups of 32 values, two to a word, and then a word each for its excess and its step.
// The even words are the formula's a₀, and the odd ones its a₁. A panel has such rows as its columns.
type integerUnit struct{}

const (
	groupValues              = 32
	integerRows, integerCols = 4, 16
	lengthBits               = 14
	// leastSquares is for rows so small that their squares may round to zero.
	leastSquares = 0x1p-80
	// rowsAhead is how far rounding prefetches.
	rowsAhead = 2
)

func groups(k int) int { return (k + groupValues - 1) / groupValues }

// words is the length of a rounded row of k values.
func words(k int) int { return groups(k)*groupValues/2 + 2 }

func (integerUnit) shape() (rows, cols int) { return integerRows, integerCols }

func (integerUnit) prepare(m Matrix, scratch *Matrix) Matrix {
	scratch.Resize(m.Rows, words(m.Cols))
	for i := range m.Rows {
		roundRow(scratch.Row(i), m.Row(i), rowsAhead*m.Stride)
	}
	return *scratch
}

// roundRow takes a row of at least one group. It prefetches the floats that lie so far ahead.
func roundRow(rounded, x []float32, ahead int) {
	whole := x[:len(x)/groupValues*groupValues]
	var rest [groupValues]float32
	hasRest := copy(rest[:], x[len(whole):]) > 0
	squares := sumSquaresInt16(whole)
	if hasRest {
		squares += sumSquaresInt16(rest[:])
	}
	step := stepFor(squares)
	excess := roundInt16(rounded, whole, 1/step, ahead)
	if hasRest {
		excess += roundInt16(rounded[len(whole)/2:], rest[:], 1/step, 0)
	}
	rounded[len(rounded)-2] = math.Float32frombits(excess)
	rounded[len(rounded)-1] = step
}

// stepFor takes the sum of a row's squares. If that is not finite, neither is the step, or any product with the row.
func stepFor(squares float32) float32 {
	if !(squares <= math.MaxFloat32) {
		return float32(math.NaN())
	}
	// The margin keeps a value from being rounded up to the limit.
	_, exponent := math.Frexp(1.001 * float64(max(squares, leastSquares)))
	lengthExponent := (exponent + 1) >> 1
	return float32(math.Ldexp(1, lengthExponent-lengthBits))
}

func (integerUnit) left(a Matrix, scratch *Matrix) Matrix { return padded(a, integerRows, scratch) }

func (u integerUnit) pack(w *Worker, p *Packed, b Matrix) { u.packTransposed(w, p, w.flip(b, &w.edge)) }

func (u integerUnit) packTransposed(w *Worker, p *Packed, b Matrix) {
	depth := words(b.Cols)
	p.data = grow(p.data, depth*roundUp(b.Rows, integerCols))
	for j := 0; j < b.Rows; j += integerCols {
		rounded := u.prepare(b.RowRange(j, min(j+integerCols, b.Rows)), &w.left)
		w.transposeInto(View(p.data[j*depth:], depth, integerCols), rounded)
	}
}

func (integerUnit) strip(c, a Matrix, b *Packed, from int, add bool) {
	for j := 0; j < c.Cols; j += integerCols {
		tileInt16(c.Data[j:], c.Stride, a.Data, a.Stride, b.data[(from+j)*a.Cols:], groups(b.rows), add)
	}
}
