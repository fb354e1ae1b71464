package kernel

import "fmt"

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
	pack(p *Packed, b Matrix)
	// left returns up to a strip's rows as strip wants them, in scratch if need be.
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
	left, edge, flipped Matrix
	right               Packed
}

// Pack lays b out for Product. Shapes: b [k, n].
func (w *Worker) Pack(p *Packed, b Matrix) {
	b = b.RowRange(0, b.Rows)
	p.rows, p.cols = b.Rows, b.Cols
	w.product.pack(p, b)
}

// PackTransposed lays bᵀ out for Product. Shapes: b [n, k].
func (w *Worker) PackTransposed(p *Packed, b Matrix) { w.Pack(p, w.flip(b)) }

// Product sets c to a·b, or adds a·b to it. Shapes: c [m, n]; a [m, k]; b [k, n].
func (w *Worker) Product(c, a Matrix, b *Packed, add bool) {
	if c.Rows != a.Rows || a.Cols != b.rows || c.Cols != b.cols {
		panic(fmt.Sprintf("kernel: [%d, %d] is no product of [%d, %d] and [%d, %d]",
			c.Rows, c.Cols, a.Rows, a.Cols, b.rows, b.cols))
	}
	height, width := w.product.shape()
	filled := c.Cols / width * width
	if t, ok := w.product.(*tiled); ok && c.Cols%t.lanes == 0 {
		filled = c.Cols // a narrower tile ends where c does
	}
	for top := 0; top < c.Rows; top += height {
		bottom := min(top+height, c.Rows)
		strip := c.RowRange(top, bottom)
		left := w.product.left(a.RowRange(top, bottom), &w.left)
		whole := 0
		if strip.Rows == height && filled > 0 {
			whole = filled
			w.product.strip(strip.ColRange(0, whole), left, b, 0, add)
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
		w.product.strip(edge, left, b, whole, add)
		rest.copyFrom(edge.RowRange(0, rest.Rows))
	}
}

// The block of b that Multiply packs at a time.
const blockDepth, blockWidth = 384, 192

// Multiply sets c to a·b, or adds that to it. Shapes: c [m, n]; a [m, k]; b [k, n].
func (w *Worker) Multiply(c, a, b Matrix, add bool) {
	for j := 0; j < b.Cols; j += blockWidth {
		right := min(j+blockWidth, b.Cols)
		for from := 0; from < b.Rows; from += blockDepth {
			to := min(from+blockDepth, b.Rows)
			w.Pack(&w.right, b.RowRange(from, to).ColRange(j, right))
			w.Product(c.ColRange(j, right), a.ColRange(from, to), &w.right, add || from > 0)
		}
	}
}

// MultiplyTransposed sets c to a·bᵀ, or adds that to it. Shapes: c [m, n]; a [m, k]; b [n, k].
func (w *Worker) MultiplyTransposed(c, a, b Matrix, add bool) {
	for j := 0; j < b.Rows; j += blockWidth {
		right := min(j+blockWidth, b.Rows)
		for from := 0; from < b.Cols; from += blockDepth {
			to := min(from+blockDepth, b.Cols)
			w.PackTransposed(&w.right, b.RowRange(j, right).ColRange(from, to))
			w.Product(c.ColRange(j, right), a.ColRange(from, to), &w.right, add || from > 0)
		}
	}
}

// TransposedProduct sets c to aᵀ·b, or adds that to it. This is the gradient of
// a layer's weights, where k counts tokens. Shapes: c [m, n]; a [k, m]; b [k, n].
func (w *Worker) TransposedProduct(c, a, b Matrix, add bool) {
	const block = 256 // rows of a and b that stay in the second-level cache together with c
	for from := 0; from < a.Rows; from += block {
		to := min(from+block, a.Rows)
		w.Pack(&w.right, b.RowRange(from, to))
		w.Product(c, w.flip(a.RowRange(from, to)), &w.right, add || from > 0)
	}
}

// flip returns the transpose of m, which lasts until the next call.
func (w *Worker) flip(m Matrix) Matrix {
	m = m.RowRange(0, m.Rows)
	w.flipped.Resize(m.Cols, m.Rows)
	t := w.flipped
	rows, cols := m.Rows&^7, m.Cols&^3
	for i := 0; i < rows && cols > 0; i += 8 {
		w.transpose(t.Data[i:], t.Stride, m.Data[i*m.Stride:], m.Stride, cols/4)
	}
	for i := range m.Rows {
		from := cols
		if i >= rows {
			from = 0
		}
		for j := from; j < m.Cols; j++ {
			t.Data[j*t.Stride+i] = m.Data[i*m.Stride+j]
		}
	}
	return t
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

func (t *tiled) pack(p *Packed, b Matrix) {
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

func (t *tiled) left(a Matrix, scratch *Matrix) Matrix {
	if a.Rows == t.rows {
		return a
	}
	scratch.Resize(t.rows, a.Cols)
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
