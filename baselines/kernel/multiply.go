package kernel

import "fmt"

// The products here take operands as they lie, and pack a block of b at a time,
// which stays in the second-level cache while every row of a passes over it.
// An element's sum is rounded at the end of each block, so a depth is part of
// what a network computes. The width is a multiple of every panel's.
const (
	blockDepth    = 384
	gradientDepth = 256
	blockWidth    = 192
)

// Multiply sets c to a·b, or adds that to it. Shapes: c [m, n]; a [m, k]; b [k, n].
func (w *Worker) Multiply(c, a, b Matrix, add bool) {
	checkShapes(c, a.Rows, a.Cols, b.Rows, b.Cols)
	w.byBlocks(c, a, add, func(top, bottom, left, right int) {
		w.Pack(&w.right, b.RowRange(top, bottom).ColRange(left, right))
	})
}

// MultiplyTransposed sets c to a·bᵀ, or adds that to it. Shapes: c [m, n]; a [m, k]; b [n, k].
func (w *Worker) MultiplyTransposed(c, a, b Matrix, add bool) {
	checkShapes(c, a.Rows, a.Cols, b.Cols, b.Rows)
	w.byBlocks(c, a, add, func(top, bottom, left, right int) {
		w.PackTransposed(&w.right, b.RowRange(left, right).ColRange(top, bottom))
	})
}

// TransposedProduct sets c to aᵀ·b, or adds that to it. This is the gradient of
// a layer's weights, where k counts tokens. Shapes: c [m, n]; a [k, m]; b [k, n].
func (w *Worker) TransposedProduct(c, a, b Matrix, add bool) {
	checkShapes(c, a.Cols, a.Rows, b.Rows, b.Cols)
	for from := 0; from < a.Rows; from += gradientDepth {
		to := min(from+gradientDepth, a.Rows)
		w.Multiply(c, w.flip(a.RowRange(from, to), &w.flipped), b.RowRange(from, to), add || from > 0)
	}
}

func checkShapes(c Matrix, aRows, aCols, bRows, bCols int) {
	if c.Rows != aRows || aCols != bRows || c.Cols != bCols {
		panic(fmt.Sprintf("kernel: [%d, %d] is no product of [%d, %d] and [%d, %d]",
			c.Rows, c.Cols, aRows, aCols, bRows, bCols))
	}
}

// byBlocks multiplies a by the blocks that pack leaves in w.right, given their rows and columns.
func (w *Worker) byBlocks(c, a Matrix, add bool, pack func(top, bottom, left, right int)) {
	for top := 0; top < a.Cols; top += blockDepth {
		bottom := min(top+blockDepth, a.Cols)
		band := w.multiplier(bottom-top).prepare(a.ColRange(top, bottom), &w.prepared)
		for left := 0; left < c.Cols; left += blockWidth {
			right := min(left+blockWidth, c.Cols)
			pack(top, bottom, left, right)
			w.byStrips(c.ColRange(left, right), band, &w.right, add || top > 0)
		}
	}
}
