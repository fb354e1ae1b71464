package network

import "github.com/ddiboard/ddiboard/baselines/kernel"

// linear is y = x·W for every token. Shapes: x, y [tokens, size]; W [size, size].
type linear struct{ packed kernel.Packed }

// forward passes each finished row of y to then, if that is set, while it is still in cache.
func (l *linear) forward(b *batch, y, x, weights kernel.Matrix, then func(w *worker, row []float32)) {
	b.workers[0].Pack(&l.packed, weights)
	b.run(b.chunks(), func(w *worker, i int) {
		from, to := b.chunk(i)
		w.Product(y.RowRange(from, to), x.RowRange(from, to), &l.packed, false)
		for token := from; token < to && then != nil; token++ {
			then(w, y.Row(token))
		}
	})
}

// backward sets dWeights, and sets dx or adds to it.
func (l *linear) backward(b *batch, dx, dWeights, dy, x, weights kernel.Matrix, add bool) {
	b.workers[0].PackTransposed(&l.packed, weights)
	width, parts := b.halfShare(weights.Cols, 32)
	b.run(parts+b.chunks(), func(w *worker, i int) {
		if i < parts {
			from, to := i*width, min((i+1)*width, weights.Cols)
			w.TransposedProduct(dWeights.ColRange(from, to), x, dy.ColRange(from, to), false)
			return
		}
		from, to := b.chunk(i - parts)
		w.Product(dx.RowRange(from, to), dy.RowRange(from, to), &l.packed, add)
	})
}

// dense is u = tanh(h·W + b), with which every attention starts.
// Shapes: in[0], out [tokens, size]; in[1] [size+1, size], whose last row is b.
type dense struct {
	size int
	// add makes backward add to the gradient of h, for a layer that also reads h itself.
	add    bool
	linear linear
	dz     kernel.Matrix
}

func (d *dense) split(data []float32) (weights kernel.Matrix, bias []float32) {
	return kernel.View(data, d.size, d.size), data[d.size*d.size:]
}

func (d *dense) forward(b *batch, out []float32, in [][]float32) {
	weights, bias := d.split(in[1])
	d.linear.forward(b, b.perToken(out, d.size), b.perToken(in[0], d.size), weights, func(w *worker, row []float32) {
		w.Axpy(row, bias, 1)
		w.Tanh(row)
	})
}

func (d *dense) backward(b *batch, dIn [][]float32, dOut, out []float32, in [][]float32) {
	du, u := b.perToken(dOut, d.size), b.perToken(out, d.size)
	// After the tokens' rows comes a row for each chunk's share of the bias's gradient.
	d.dz.Resize(b.tokens()+b.chunks(), d.size)
	b.run(b.chunks(), func(w *worker, i int) {
		share := d.dz.Row(b.tokens() + i)
		clear(share)
		for token, end := b.chunk(i); token < end; token++ {
			w.TanhBackward(d.dz.Row(token), du.Row(token), u.Row(token))
			w.Axpy(share, d.dz.Row(token), 1)
		}
	})
	weights, _ := d.split(in[1])
	dWeights, dBias := d.split(dIn[1])
	b.workers[0].sumRows(dBias, d.dz.RowRange(b.tokens(), d.dz.Rows))
	d.linear.backward(b, b.perToken(dIn[0], d.size), dWeights, d.dz.RowRange(0, b.tokens()), b.perToken(in[0], d.size), weights, d.add)
}

// sumRows sets sum to the sum of m's rows.
func (w *worker) sumRows(sum []float32, m kernel.Matrix) {
	clear(sum)
	for i := range m.Rows {
		w.Axpy(sum, m.Row(i), 1)
	}
}
