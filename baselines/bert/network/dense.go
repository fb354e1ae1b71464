package network

import (
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A dense is a view of the parameter of y = x·Wᵀ + b, or of its gradient. Shapes: W [out, in]; b [out].
type dense struct {
	weights kernel.Matrix
	bias    []float32
}

func denseOf(parameter []float32, in int) dense {
	out := len(parameter) / (in + 1)
	return dense{weights: kernel.View(parameter, out, in), bias: parameter[out*in:]}
}

// A block is the part of a matrix that one task computes.
type block struct{ top, bottom, left, right int }

func (b block) of(m kernel.Matrix) kernel.Matrix {
	return m.RowRange(b.top, b.bottom).ColRange(b.left, b.right)
}

// blockUnit is a whole number of every kernel's tiles, in both directions.
const blockUnit = 96

// parts cuts size into at most n ranges of whole units, and returns their length.
func parts(size, n int) int { return (size + n*blockUnit - 1) / (n * blockUnit) * blockUnit }

// blocks shares a matrix among threads. A block with all the rows reads its weights only
// once, so rows are cut only if there are more threads than the columns can keep busy.
func blocks(m kernel.Matrix, threads int) []block {
	width := parts(m.Cols, threads)
	across := (m.Cols + width - 1) / width
	down := max(threads/across, 1)
	height := (m.Rows + down - 1) / down
	var all []block
	for top := 0; top < m.Rows; top += height {
		for left := 0; left < m.Cols; left += width {
			all = append(all, block{top, min(top+height, m.Rows), left, min(left+width, m.Cols)})
		}
	}
	return all
}

// forward sets y. If activated is not nil, it gets the GELU of y. Shapes: x [n, in]; y, activated [n, out].
func (d dense) forward(b *nn.Batch, y, x kernel.Matrix, activated *kernel.Matrix) {
	tasks := blocks(y, b.Threads())
	b.Run(len(tasks), func(w *nn.Worker, i int) {
		task := tasks[i]
		part := task.of(y)
		w.MultiplyTransposed(part, x.RowRange(task.top, task.bottom), d.weights.RowRange(task.left, task.right), false)
		for row := range part.Rows {
			w.Axpy(part.Row(row), d.bias[task.left:], 1)
			if activated != nil {
				w.Gelu(task.of(*activated).Row(row), part.Row(row))
			}
		}
	})
}

// backward sets the parameter's gradient, and sets dx or adds to it. Shapes: dx, x [n, in]; dy [n, out].
func (d dense) backward(b *nn.Batch, gradient dense, dx, dy, x kernel.Matrix, add bool) {
	// The two gradients cost the same, so each gets half of the threads.
	half := (b.Threads() + 1) / 2
	inputTasks := blocks(dx, half)
	height := parts(dy.Cols, half)
	weightTasks := (dy.Cols + height - 1) / height
	b.Run(weightTasks+len(inputTasks), func(w *nn.Worker, i int) {
		if i < weightTasks {
			from, to := i*height, min((i+1)*height, dy.Cols)
			w.TransposedProduct(gradient.weights.RowRange(from, to), dy.ColRange(from, to), x, false)
			w.SumRows(gradient.bias[from:to], dy.ColRange(from, to))
			return
		}
		task := inputTasks[i-weightTasks]
		w.Multiply(task.of(dx), dy.RowRange(task.top, task.bottom), d.weights.ColRange(task.left, task.right), add)
	})
}

// rowsInTask is for work in which rows do not depend on each other.
const rowsInTask = 32

func rowTasks(rows int) int { return (rows + rowsInTask - 1) / rowsInTask }

// eachRow shares rows among the threads.
func eachRow(b *nn.Batch, rows int, do func(w *nn.Worker, row int)) {
	b.Run(rowTasks(rows), func(w *nn.Worker, task int) {
		for row := task * rowsInTask; row < min((task+1)*rowsInTask, rows); row++ {
			do(w, row)
		}
	})
}

// geluBackward turns the gradient of GELU(x) into that of x.
func geluBackward(b *nn.Batch, gradient, x kernel.Matrix) {
	eachRow(b, x.Rows, func(w *nn.Worker, row int) {
		w.GeluBackward(gradient.Row(row), gradient.Row(row), x.Row(row))
	})
}
