package network

import "github.com/ddiboard/ddiboard/baselines/kernel"

// selfAttention is the paper's self-interaction: word i weighs word k by the
// softmax over k of v_k·u_i, where v = u·W, and s_i is the weighted sum of the u_k.
// Shapes: in[0], out [tokens, size]; in[1] [size, size].
type selfAttention struct {
	size   int
	linear linear
	v, dv  kernel.Matrix
	// alpha has a row for each word i and a column for each word k of its sentence.
	alpha kernel.Matrix
}

func (a *selfAttention) weights(b *batch, s int) kernel.Matrix {
	return b.sentence(a.alpha, s).ColRange(0, b.examples[s].Len())
}

func (a *selfAttention) forward(b *batch, out []float32, in [][]float32) {
	a.v.Resize(b.tokens(), a.size)
	a.alpha.Resize(b.tokens(), b.longest())
	a.linear.forward(b, a.v, b.perToken(in[0], a.size), kernel.View(in[1], a.size, a.size), nil)
	b.run(len(b.examples), func(w *worker, s int) {
		u, alpha, received := b.sentence(b.perToken(in[0], a.size), s), a.weights(b, s), b.attention[b.starts[s]:b.starts[s+1]]
		w.PackTransposed(&w.packed, b.sentence(a.v, s))
		w.Product(alpha, u, &w.packed, false)
		clear(received)
		for i := range alpha.Rows {
			w.Softmax(alpha.Row(i))
			w.Axpy(received, alpha.Row(i), 1/float32(alpha.Rows))
		}
		w.Pack(&w.packed, u)
		w.Product(b.sentence(b.perToken(out, a.size), s), alpha, &w.packed, false)
	})
}

func (a *selfAttention) backward(b *batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	a.dv.Resize(b.tokens(), a.size)
	allU, allDu := b.perToken(in[0], a.size), b.perToken(dIn[0], a.size)
	b.run(len(b.examples), func(w *worker, s int) {
		u, du, ds, alpha := b.sentence(allU, s), b.sentence(allDu, s), b.sentence(b.perToken(dOut, a.size), s), a.weights(b, s)
		w.scratch[0].Resize(alpha.Rows, alpha.Cols)
		dScores := w.scratch[0]
		w.PackTransposed(&w.packed, u)
		w.Product(dScores, ds, &w.packed, false)
		for i := range alpha.Rows {
			row := dScores.Row(i)
			mean := w.Dot(row, alpha.Row(i))
			w.Mul(row, row, alpha.Row(i))
			w.Axpy(row, alpha.Row(i), -mean)
		}
		w.TransposedProduct(du, alpha, ds, false)
		w.Pack(&w.packed, b.sentence(a.v, s))
		w.Product(du, dScores, &w.packed, true)
		w.TransposedProduct(b.sentence(a.dv, s), dScores, u, false)
	})
	a.linear.backward(b, allDu, kernel.View(dIn[1], a.size, a.size), a.dv, allU, kernel.View(in[1], a.size, a.size), true)
}

// The classifier sums over some 30 positions. These scales keep its logits
// moderate, and let the shared part learn first.
const sharedScale, positionScale = 1.0 / 2, 1.0 / 256

// spread makes the classifier's weights for concatenated vectors: at each
// position, a part that all share plus a part of its own. That is still any
// linear function of the concatenation, but a rare position starts out sensible.
// Shapes: in[0] [classes, size]; in[1], out [classes, positions·size].
type spread struct{ classes, positions, size int }

// class is the weights of class c at the positions that the batch reaches.
func (s spread) class(b *batch, data []float32, c int) kernel.Matrix {
	return kernel.View(data[c*s.positions*s.size:], b.longest(), s.size)
}

func (s spread) forward(b *batch, out []float32, in [][]float32) {
	w := &b.workers[0]
	for c := range s.classes {
		weights := s.class(b, out, c)
		clear(weights.Data)
		w.Axpy(weights.Data, s.class(b, in[1], c).Data, positionScale)
		for t := range weights.Rows {
			w.Axpy(weights.Row(t), in[0][c*s.size:], sharedScale)
		}
	}
}

func (s spread) backward(b *batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	w := &b.workers[0]
	clear(dIn[0])
	clear(dIn[1])
	for c := range s.classes {
		dWeights := s.class(b, dOut, c)
		w.Axpy(s.class(b, dIn[1], c).Data, dWeights.Data, positionScale)
		for t := range dWeights.Rows {
			w.Axpy(dIn[0][c*s.size:][:s.size], dWeights.Row(t), sharedScale)
		}
	}
}
