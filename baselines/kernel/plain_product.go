package kernel

// dots multiplies in ordinary Go, 3 rows by 2 columns at a time. With more sums
// than that, the compiler runs out of amd64's registers and the speed halves.
// It packs each column of b as a row, so that its loop checks no bounds.
type dots struct{}

func (dots) shape() (rows, cols int) { return 3, 2 }

func (dots) pack(w *Worker, p *Packed, b Matrix) { w.transposeInto(p.columns(), b) }

func (dots) packTransposed(_ *Worker, p *Packed, b Matrix) { p.columns().copyFrom(b) }

// columns makes room for an even number of columns, of which the last may be zeros.
func (p *Packed) columns() Matrix {
	cols := roundUp(p.cols, 2)
	p.data = grow(p.data, cols*p.rows)
	clear(p.data[p.cols*p.rows:])
	return View(p.data, cols, p.rows)
}

func (dots) prepare(a Matrix, _ *Matrix) Matrix { return a }

func (dots) left(a Matrix, scratch *Matrix) Matrix { return padded(a, 3, scratch) }

func (dots) strip(c, a Matrix, b *Packed, from int, add bool) {
	for j := 0; j < c.Cols; j += 2 {
		for i, sums := range sixDots(a, b.data[(from+j)*b.rows:]) {
			at := c.Data[i*c.Stride+j:][:2]
			if add {
				sums[0] += at[0]
				sums[1] += at[1]
			}
			at[0], at[1] = sums[0], sums[1]
		}
	}
}

// sixDots is the product of a and two columns. Shapes: a [3, k]; columns [2, k].
func sixDots(a Matrix, columns []float32) [3][2]float32 {
	var c00, c01, c10, c11, c20, c21 float32
	k := a.Cols
	a0, a1, a2 := a.Data[:k], a.Data[a.Stride:][:k], a.Data[2*a.Stride:][:k]
	b0, b1 := columns[:k], columns[k:][:k]
	for i := range k {
		c00 += a0[i] * b0[i]
		c01 += a0[i] * b1[i]
		c10 += a1[i] * b0[i]
		c11 += a1[i] * b1[i]
		c20 += a2[i] * b0[i]
		c21 += a2[i] * b1[i]
	}
	return [3][2]float32{{c00, c01}, {c10, c11}, {c20, c21}}
}

func transpose(dst []float32, dstStride int, src []float32, srcStride, quads int) {
	for i := range 8 {
		for j, x := range src[i*srcStride:][:4*quads] {
			dst[j*dstStride+i] = x
		}
	}
}
