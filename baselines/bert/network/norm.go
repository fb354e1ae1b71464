package network

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// norm is layer normalization, as a part of a layer. Its parameter is the gain [n] and then the bias [n].
type norm struct {
	epsilon float32
	// rows is the input, which becomes its normal form. Shape: [tokens, n].
	rows              kernel.Matrix
	inverseDeviations []float32
	// shares has each task's part of the parameter's gradient.
	shares kernel.Matrix
}

func (n *norm) resize(tokens, size int) {
	n.rows.Resize(tokens, size)
	n.inverseDeviations = slices.Grow(n.inverseDeviations[:0], tokens)[:tokens]
}

// forward normalizes each of rows into y, once prepare has finished the row.
func (n *norm) forward(
	b *nn.Batch, y kernel.Matrix, parameter []float32, prepare func(w *nn.Worker, token int, row []float32),
) {
	gain, bias := parameter[:y.Cols], parameter[y.Cols:]
	eachRow(b, y.Rows, func(w *nn.Worker, token int) {
		prepare(w, token, n.rows.Row(token))
		n.inverseDeviations[token] = w.Normalize(y.Row(token), n.rows.Row(token), gain, bias, n.epsilon)
	})
}

// backward sets dParameter and dx, and passes each finished row of dx to then.
func (n *norm) backward(
	b *nn.Batch, dx, dy kernel.Matrix, dParameter, parameter []float32,
	then func(w *nn.Worker, token int, row []float32),
) {
	size := dy.Cols
	n.shares.Resize(rowTasks(dy.Rows), 2*size)
	clear(n.shares.Data)
	eachRow(b, dy.Rows, func(w *nn.Worker, token int) {
		share := n.shares.Row(token / rowsInTask)
		w.NormalizeBackward(dx.Row(token), share[:size], share[size:],
			dy.Row(token), n.rows.Row(token), parameter[:size], n.inverseDeviations[token])
		then(w, token, dx.Row(token))
	})
	b.Worker().SumRows(dParameter, n.shares)
}

// residual is how both halves of an encoder's layer end: y = norm(x + dropout(dense(inner))).
type residual struct {
	norm norm
	mask nn.Mask
}

// gradients is space for the backward pass, which all layers share.
type gradients struct{ dropped, inner, queriesKeysValues kernel.Matrix }

// forward takes a layer's inputs, of which in[0] is x, in[2] the dense parameter and in[3] the norm's.
func (r *residual) forward(b *nn.Batch, out []float32, in [][]float32, inner kernel.Matrix) {
	output := denseOf(in[2], inner.Cols)
	size := output.weights.Rows
	x := b.PerToken(in[0], size)
	r.norm.resize(b.Tokens(), size)
	output.forward(b, r.norm.rows, inner, nil)
	r.norm.forward(b, b.PerToken(out, size), in[3], func(w *nn.Worker, token int, row []float32) {
		r.mask.Apply(b, w, row, row, token*size)
		w.Axpy(row, x.Row(token), 1)
	})
}

// backward sets dIn[0], dIn[2] and dIn[3], and leaves the gradient of inner in scratch.
func (r *residual) backward(
	b *nn.Batch, dIn [][]float32, dOut []float32, in [][]float32, inner kernel.Matrix, scratch *gradients,
) {
	size := r.norm.rows.Cols
	scratch.dropped.Resize(b.Tokens(), size)
	scratch.inner.Resize(b.Tokens(), inner.Cols)
	dx, dy := b.PerToken(dIn[0], size), b.PerToken(dOut, size)
	r.norm.backward(b, dx, dy, dIn[3], in[3], func(w *nn.Worker, token int, row []float32) {
		r.mask.Apply(b, w, scratch.dropped.Row(token), row, token*size)
	})
	output, dOutput := denseOf(in[2], inner.Cols), denseOf(dIn[2], inner.Cols)
	output.backward(b, dOutput, scratch.inner, scratch.dropped, inner, false)
}
