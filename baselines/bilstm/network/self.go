package network

import (
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// selfAttention is the paper's self-interaction: word i weighs word k by the
// softmax over k of v_k·u_i, where v = u·W, and s_i is the weighted sum of the u_k.
// Shapes: in[0], out [tokens, size]; in[1] [size, size].
type selfAttention struct {
	size      int
	attention tokenWeights
	linear    nn.Linear
	v, dv     kernel.Matrix
	// alpha has a row for each word i and a column for each word k of its sentence.
	alpha kernel.Matrix
}

func (a *selfAttention) weights(b *nn.Batch, s int) kernel.Matrix {
	return b.Sentence(a.alpha, s).ColRange(0, b.Examples[s].Len())
}

func (a *selfAttention) Forward(b *nn.Batch, out []float32, in [][]float32) {
	a.v.Resize(b.Tokens(), a.size)
	a.alpha.Resize(b.Tokens(), b.Longest)
	a.linear.Forward(b, a.v, b.PerToken(in[0], a.size), kernel.View(in[1], a.size, a.size), nil)
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		u := b.Sentence(b.PerToken(in[0], a.size), s)
		alpha := a.weights(b, s)
		received := a.attention.of(b, s)
		w.PackTransposed(&w.Packed, b.Sentence(a.v, s))
		w.Product(alpha, u, &w.Packed, false)
		clear(received)
		for i := range alpha.Rows {
			w.Softmax(alpha.Row(i))
			w.Axpy(received, alpha.Row(i), 1/float32(alpha.Rows))
		}
		w.Pack(&w.Packed, u)
		w.Product(b.Sentence(b.PerToken(out, a.size), s), alpha, &w.Packed, false)
	})
}

func (a *selfAttention) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	a.dv.Resize(b.Tokens(), a.size)
	allU := b.PerToken(in[0], a.size)
	allDu := b.PerToken(dIn[0], a.size)
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		u := b.Sentence(allU, s)
		du := b.Sentence(allDu, s)
		ds := b.Sentence(b.PerToken(dOut, a.size), s)
		alpha := a.weights(b, s)
		w.Scratch[0].Resize(alpha.Rows, alpha.Cols)
		dScores := w.Scratch[0]
		w.PackTransposed(&w.Packed, u)
		w.Product(dScores, ds, &w.Packed, false)
		for i := range alpha.Rows {
			row := dScores.Row(i)
			mean := w.Dot(row, alpha.Row(i))
			w.Mul(row, row, alpha.Row(i))
			w.Axpy(row, alpha.Row(i), -mean)
		}
		w.TransposedProduct(du, alpha, ds, false)
		w.Pack(&w.Packed, b.Sentence(a.v, s))
		w.Product(du, dScores, &w.Packed, true)
		w.TransposedProduct(b.Sentence(a.dv, s), dScores, u, false)
	})
	keys := kernel.View(in[1], a.size, a.size)
	dKeys := kernel.View(dIn[1], a.size, a.size)
	a.linear.Backward(b, allDu, dKeys, a.dv, allU, keys, true)
}

// The classifier sums over some 30 positions. These scales keep its logits
// moderate, and let the shared part learn first.
const sharedScale, positionScale = 1.0 / 2, 1.0 / 256

// positionWeights makes the classifier's weights for concatenated vectors: at each
// position, a part that all share plus a part of its own. That is still any
// linear function of the concatenation, but a rare position starts out sensible.
// Shapes: in[0] [classes, size]; in[1], out [classes, positions·size].
type positionWeights struct{ classes, positions, size int }

// class is the weights of class c at the positions that the batch reaches.
func (s positionWeights) class(b *nn.Batch, data []float32, c int) kernel.Matrix {
	return kernel.View(data[c*s.positions*s.size:], b.Longest, s.size)
}

func (s positionWeights) Forward(b *nn.Batch, out []float32, in [][]float32) {
	w := b.Worker()
	for c := range s.classes {
		weights := s.class(b, out, c)
		clear(weights.Data)
		w.Axpy(weights.Data, s.class(b, in[1], c).Data, positionScale)
		for t := range weights.Rows {
			w.Axpy(weights.Row(t), in[0][c*s.size:], sharedScale)
		}
	}
}

func (s positionWeights) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	w := b.Worker()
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
