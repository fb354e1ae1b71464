package kernel

// A rounded operand is cut along k into blocks of 32 by 32 bfloat16 values, two
// to a float32, and padded with zeros.
const (
	blockSide  = 32
	blockWords = blockSide * blockSide / 2
)

func blocks(k int) int { return (k + blockSide - 1) / blockSide }

// pairUnit multiplies with AVX-512's products of pairs, in tiles of 8 rows.
type pairUnit struct{}

func (pairUnit) pack(_ *Worker, p *Packed, b Matrix) {
	panel := blocks(b.Rows) * blockWords
	size := blocks(b.Cols) * panel
	p.data = grow(p.data, size+b.Cols)
	zeros := p.data[size:]
	clear(zeros)
	row := func(i int) []float32 {
		if i < b.Rows {
			return b.Row(i)
		}
		return zeros
	}
	for i := 0; i < roundUp(b.Rows, blockSide); i += 2 {
		interleaveBF16(p.data[i/2*blockSide:], panel, row(i), row(i+1))
	}
}

func (pairUnit) packTransposed(w *Worker, p *Packed, b Matrix) { w.Pack(p, w.flip(b, &w.flipped)) }

func (pairUnit) shape() (rows, cols int) { return 8, blockSide }

func (pairUnit) prepare(a Matrix, _ *Matrix) Matrix { return a }

// Rows that a lacks keep what was there: they reach no result.
func (pairUnit) left(a Matrix, scratch *Matrix) Matrix {
	scratch.Resize(8, blocks(a.Cols)*blockSide/2)
	for i := range a.Rows {
		rowBF16(scratch.Row(i), blockSide/2, a.Row(i))
	}
	return *scratch
}

func (pairUnit) strip(c, a Matrix, b *Packed, from int, add bool) {
	for j := 0; j < c.Cols; j += blockSide {
		tile := tileBF16
		if c.Cols-j <= blockSide/2 {
			tile = narrowTileBF16
		}
		tile(c.Data[j:], c.Stride, a.Data, a.Stride,
			b.data[(from+j)/blockSide*blocks(b.rows)*blockWords:], (b.rows+1)/2, add)
	}
}
