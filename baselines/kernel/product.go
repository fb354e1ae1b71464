package kernel

// Packed is the right operand of a product, cut into panels of columns in the
// order that one Set reads them. Packing once serves any number of products.
type Packed struct {
	data       []float32
	rows, cols int
}

// A multiplier is a Set's way of making a product, a strip of rows at a time.
type multiplier interface {
	// shape is the height of a strip and the width of a panel.
	shape() (rows, cols int)
	// pack and packTransposed fill p, whose shape is set.
	pack(w *Worker, p *Packed, b Matrix)
	packTransposed(w *Worker, p *Packed, b Matrix)
	// prepare does the work on all of a that serves any number of products, in scratch.
	prepare(a Matrix, scratch *Matrix) Matrix
	// left returns up to a strip's prepared rows as strip wants them, in scratch if need be.
	left(a Matrix, scratch *Matrix) Matrix
	// strip computes a full strip of c from the panels that start at column
	// from. It may write on to the end of c's last panel.
	strip(c, a Matrix, b *Packed, from int, add bool)
}

// A Worker is a Set with the scratch space that products need. It serves one
// goroutine. An element of a product does not depend on which other rows and
// columns are computed with it, so work may be divided freely among Workers.
type Worker struct {
	*Set
	prepared, left, edge, flipped Matrix
	right                         Packed
}

// deep is the depth from which a product repays the rounding of its operands to integers.
const deep = 128

// multiplier depends on nothing but the depth, which no division of the work changes.
func (s *Set) multiplier(depth int) multiplier {
	if s.deepProduct != nil && depth >= deep {
		return s.deepProduct
	}
	return s.product
}

// Pack lays b out for Product. Shapes: b [k, n].
func (w *Worker) Pack(p *Packed, b Matrix) {
	b = b.RowRange(0, b.Rows)
	p.rows, p.cols = b.Rows, b.Cols
	w.multiplier(p.rows).pack(w, p, b)
}

// PackTransposed lays bᵀ out for Product. Shapes: b [n, k].
func (w *Worker) PackTransposed(p *Packed, b Matrix) {
	p.rows, p.cols = b.Cols, b.Rows
	w.multiplier(p.rows).packTransposed(w, p, b)
}

// Product sets c to a·b, or adds a·b to it. Shapes: c [m, n]; a [m, k]; b [k, n].
func (w *Worker) Product(c, a Matrix, b *Packed, add bool) {
	checkShapes(c, a.Rows, a.Cols, b.rows, b.cols)
	w.byStrips(c, w.multiplier(b.rows).prepare(a, &w.prepared), b, add)
}

// byStrips is Product once a is prepared.
func (w *Worker) byStrips(c, a Matrix, b *Packed, add bool) {
	m := w.multiplier(b.rows)
	height, width := m.shape()
	filled := c.Cols / width * width
	if t, ok := m.(*tiled); ok && c.Cols%t.lanes == 0 {
		filled = c.Cols // a narrower tile ends where c does
	}
	for top := 0; top < c.Rows; top += height {
		bottom := min(top+height, c.Rows)
		strip := c.RowRange(top, bottom)
		left := m.left(a.RowRange(top, bottom), &w.left)
		whole := 0
		if strip.Rows == height && filled > 0 {
			whole = filled
			m.strip(strip.ColRange(0, whole), left, b, 0, add)
		}
		if whole == c.Cols {
			continue
		}
		// What fills no tile is computed where there is room for one.
		rest := strip.ColRange(whole, c.Cols)
		w.edge.Resize(height, roundUp(rest.Cols, width))
		edge := w.edge
		edge.Cols = rest.Cols
		if add {
			edge.copyFrom(rest)
		}
		m.strip(edge, left, b, whole, add)
		rest.copyFrom(edge.RowRange(0, rest.Rows))
	}
}

// flip returns the transpose of m, in scratch.
func (s *Set) flip(m Matrix, scratch *Matrix) Matrix {
	scratch.Resize(m.Cols, m.Rows)
	s.transposeInto(*scratch, m)
	return *scratch
}

// transposeInto sets the first columns of t to the transpose of m.
func (s *Set) transposeInto(t, m Matrix) {
	m = m.RowRange(0, m.Rows)
	t = t.RowRange(0, m.Cols).ColRange(0, m.Rows)
	if m.Rows < 8 || m.Cols < 4 {
		for i := range m.Rows {
			for j, x := range m.Row(i) {
				t.Data[j*t.Stride+i] = x
			}
		}
		return
	}
	// The last 8 rows and the last 4 columns may overlap those before them.
	for top := 0; top < m.Rows; top += 8 {
		i := min(top, m.Rows-8)
		s.transpose(t.Data[i:], t.Stride, m.Data[i*m.Stride:], m.Stride, m.Cols/4)
		if j := m.Cols - 4; j%4 != 0 {
			s.transpose(t.Data[j*t.Stride+i:], t.Stride, m.Data[i*m.Stride+j:], m.Stride, 1)
		}
	}
}

// tiled multiplies in float32, with a tile of c held in registers.
type tiled struct {
	// tiles[i] is rows by (i+1)·lanes, and the last of them is rows by cols.
	rows, cols, lanes int
	tiles             []tileFunc
	copyPanel         func(panel, src []float32, stride, k int)
}

type tileFunc func(c []float32, cStride int, a []float32, aStride int, panel []float32, k int, add bool)

func (t *tiled) shape() (rows, cols int) { return t.rows, t.cols }

func (t *tiled) pack(_ *Worker, p *Packed, b Matrix) {
	p.data = grow(p.data, b.Rows*roundUp(b.Cols, t.cols))
	whole := b.Cols / t.cols * t.cols
	// A few rows at a time, so that b is read nearly in order.
	for i := 0; i < b.Rows; i += 8 {
		for j := 0; j < whole; j += t.cols {
			t.copyPanel(p.data[j*b.Rows+i*t.cols:], b.Data[i*b.Stride+j:], b.Stride, min(8, b.Rows-i))
		}
	}
	if whole < b.Cols {
		last := View(p.data[whole*b.Rows:], b.Rows, t.cols)
		clear(last.Data)
		last.copyFrom(b.ColRange(whole, b.Cols))
	}
}

func (t *tiled) packTransposed(w *Worker, p *Packed, b Matrix) {
	p.data = grow(p.data, b.Cols*roundUp(b.Rows, t.cols))
	for j := 0; j < b.Rows; j += t.cols {
		panel := View(p.data[j*b.Cols:], b.Cols, t.cols)
		if j+t.cols > b.Rows {
			clear(panel.Data)
		}
		w.transposeInto(panel, b.RowRange(j, min(j+t.cols, b.Rows)))
	}
}

func (*tiled) prepare(a Matrix, _ *Matrix) Matrix { return a }

func (t *tiled) left(a Matrix, scratch *Matrix) Matrix { return padded(a, t.rows, scratch) }

// padded returns a with rows of zeros below it, in scratch, if it has too few.
func padded(a Matrix, rows int, scratch *Matrix) Matrix {
	if a.Rows == rows {
		return a
	}
	scratch.Resize(rows, a.Cols)
	clear(scratch.Data)
	scratch.copyFrom(a)
	return *scratch
}

func (t *tiled) strip(c, a Matrix, b *Packed, from int, add bool) {
	for j := 0; j < c.Cols; j += t.cols {
		tile := t.tiles[len(t.tiles)-1]
		if c.Cols-j < t.cols {
			tile = t.tiles[(c.Cols-j-1)/t.lanes]
		}
		tile(c.Data[j:], c.Stride, a.Data, a.Stride, b.data[(from+j)*b.rows:], b.rows, add)
	}
}
