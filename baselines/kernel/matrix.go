package kernel

// A Matrix is a view of row-major floats. Its rows start Stride apart.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// View sees the start of data as a matrix with no gap between its rows.
func View(data []float32, rows, cols int) Matrix {
	return Matrix{data[:rows*cols], rows, cols, cols}
}

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols:m.Cols] }

// RowRange is rows from to to-1, of which there must be at least one.
func (m Matrix) RowRange(from, to int) Matrix {
	return Matrix{m.Data[from*m.Stride : (to-1)*m.Stride+m.Cols], to - from, m.Cols, m.Stride}
}

// ColRange is columns from to to-1.
func (m Matrix) ColRange(from, to int) Matrix {
	return Matrix{m.Data[from : (m.Rows-1)*m.Stride+to], m.Rows, to - from, m.Stride}
}

// Resize makes m a matrix of this shape whose rows start on cache lines, and
// whose content is arbitrary. It allocates only to grow.
func (m *Matrix) Resize(rows, cols int) {
	stride := roundUp(cols, 16)
	if stride%128 == 0 {
		stride += 16 // or a column would fall in too few sets of the cache
	}
	*m = Matrix{grow(m.Data, rows*stride), rows, cols, stride}
}

func (m Matrix) copyFrom(src Matrix) {
	for i := range src.Rows {
		copy(m.Row(i), src.Row(i))
	}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// grow returns n floats. Go starts an allocation of whole pages on a page, and so on a cache line.
func grow(data []float32, n int) []float32 {
	if n > cap(data) {
		return make([]float32, n, roundUp(n+n/4, 2048))
	}
	return data[:n]
}
