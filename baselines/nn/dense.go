package nn

import "github.com/ddiboard/ddiboard/baselines/kernel"

// Linear is y = x·W for every token, as a part of a layer.
// Shapes: x [tokens, in]; y [tokens, out]; W [in, out].
type Linear struct{ packed kernel.Packed }

// Forward passes each finished row of y to then, if that is set, while it is still in cache.
func (l *Linear) Forward(b *Batch, y, x, weights kernel.Matrix, then func(w *Worker, row []float32)) {
	b.Worker().Pack(&l.packed, weights)
	b.Run(b.Chunks(), func(w *Worker, i int) {
		from, to := b.Chunk(i)
		w.Product(y.RowRange(from, to), x.RowRange(from, to), &l.packed, false)
		for token := from; token < to && then != nil; token++ {
			then(w, y.Row(token))
		}
	})
}

// Backward sets dWeights, and sets dx or adds to it.
func (l *Linear) Backward(b *Batch, dx, dWeights, dy, x, weights kernel.Matrix, add bool) {
	b.Worker().PackTransposed(&l.packed, weights)
	width, parts := b.SplitForHalf(weights.Cols, 32)
	b.Run(parts+b.Chunks(), func(w *Worker, i int) {
		if i < parts {
			from, to := i*width, min((i+1)*width, weights.Cols)
			w.TransposedProduct(dWeights.ColRange(from, to), x, dy.ColRange(from, to), false)
			return
		}
		from, to := b.Chunk(i - parts)
		w.Product(dx.RowRange(from, to), dy.RowRange(from, to), &l.packed, add)
	})
}

// TanhDense is the layer u = tanh(h·W + b).
// Shapes: in[0], out [tokens, Size]; in[1] [Size+1, Size], whose last row is b.
type TanhDense struct {
	Size int
	// AddToGradient makes Backward add to the gradient of h, for a layer that also reads h itself.
	AddToGradient bool
	linear        Linear
	dz            kernel.Matrix
}

func (d *TanhDense) split(data []float32) (weights kernel.Matrix, bias []float32) {
	return kernel.View(data, d.Size, d.Size), data[d.Size*d.Size:]
}

// Forward implements Layer.
func (d *TanhDense) Forward(b *Batch, out []float32, in [][]float32) {
	weights, bias := d.split(in[1])
	h := b.PerToken(in[0], d.Size)
	u := b.PerToken(out, d.Size)
	d.linear.Forward(b, u, h, weights, func(w *Worker, row []float32) {
		w.Axpy(row, bias, 1)
		w.Tanh(row)
	})
}

// Backward implements Layer.
func (d *TanhDense) Backward(b *Batch, dIn [][]float32, dOut, out []float32, in [][]float32) {
	du := b.PerToken(dOut, d.Size)
	u := b.PerToken(out, d.Size)
	// After the tokens' rows comes a row for each chunk's share of the bias's gradient.
	d.dz.Resize(b.Tokens()+b.Chunks(), d.Size)
	b.Run(b.Chunks(), func(w *Worker, i int) {
		share := d.dz.Row(b.Tokens() + i)
		clear(share)
		for token, end := b.Chunk(i); token < end; token++ {
			w.TanhBackward(d.dz.Row(token), du.Row(token), u.Row(token))
			w.Axpy(share, d.dz.Row(token), 1)
		}
	})
	weights, _ := d.split(in[1])
	dWeights, dBias := d.split(dIn[1])
	b.Worker().SumRows(dBias, d.dz.RowRange(b.Tokens(), d.dz.Rows))
	h := b.PerToken(in[0], d.Size)
	dh := b.PerToken(dIn[0], d.Size)
	d.linear.Backward(b, dh, dWeights, d.dz.RowRange(0, b.Tokens()), h, weights, d.AddToGradient)
}
