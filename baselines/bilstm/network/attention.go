package network

import (
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// The layers here make one vector of a sentence's states (section 5.3).
// Shapes: in[0] [tokens, size]; out [sentences, size].

// tokenWeights is where an attention layer reports how much each token of the batch counted.
type tokenWeights []float32

// of is the part of sentence s.
func (w tokenWeights) of(b *nn.Batch, s int) []float32 { return w[b.Starts[s]:b.Starts[s+1]] }

// lastState is each direction's state after it has read the whole sentence.
type lastState struct{ size int }

func (l lastState) ends(b *nn.Batch, states []float32, s int) (forward, reverse []float32) {
	h := b.Sentence(b.PerToken(states, l.size), s)
	return h.Row(h.Rows - 1)[:l.size/2], h.Row(0)[l.size/2:]
}

func (l lastState) Forward(b *nn.Batch, out []float32, in [][]float32) {
	for s := range b.Examples {
		forward, reverse := l.ends(b, in[0], s)
		copy(out[s*l.size:], forward)
		copy(out[s*l.size+l.size/2:], reverse)
	}
}

func (l lastState) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	b.Run(len(b.Examples), func(_ *nn.Worker, s int) {
		clear(b.Sentence(b.PerToken(dIn[0], l.size), s).Data)
		forward, reverse := l.ends(b, dIn[0], s)
		copy(forward, dOut[s*l.size:])
		copy(reverse, dOut[s*l.size+l.size/2:])
	})
}

// pooling is what standard and context attention share: both weigh the states h by a softmax
// that is computed from u = tanh(h·W + b).
// Shapes: in[1] as nn.TanhDense's.
type pooling struct {
	dense nn.TanhDense
	// u and du have a row for each token.
	u, du     []float32
	attention tokenWeights
}

func newPooling(size int, attention tokenWeights) pooling {
	return pooling{
		dense:     nn.TanhDense{Size: size, AddToGradient: true},
		u:         make([]float32, len(attention)*size),
		du:        make([]float32, len(attention)*size),
		attention: attention,
	}
}

func (p *pooling) rows(b *nn.Batch, data []float32, s int) kernel.Matrix {
	return b.Sentence(b.PerToken(data, p.dense.Size), s)
}

func (p *pooling) vector(data []float32, s int) []float32 {
	return data[s*p.dense.Size:][:p.dense.Size]
}

// standardAttention takes the softmax of u over positions. As u is a vector,
// each dimension of the states has weights of its own.
type standardAttention struct {
	pooling
	alpha kernel.Matrix
}

func (a *standardAttention) Forward(b *nn.Batch, out []float32, in [][]float32) {
	a.dense.Forward(b, a.u, in)
	a.alpha.Resize(b.Tokens(), a.dense.Size)
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		h := a.rows(b, in[0], s)
		u := a.rows(b, a.u, s)
		alpha := b.Sentence(a.alpha, s)
		pooled := a.vector(out, s)
		w.Scratch[0].Resize(3, h.Cols)
		scale := w.Scratch[0].Row(0)
		mean := w.Scratch[0].Row(1)
		term := w.Scratch[0].Row(2)
		for t := range h.Rows {
			w.Exp(alpha.Row(t), u.Row(t)) // u is within ±1, so nothing overflows
		}
		w.SumRows(scale, alpha)
		for j, sum := range scale {
			scale[j] = 1 / sum
			mean[j] = 1 / float32(h.Cols)
			pooled[j] = 0
		}
		for t := range h.Rows {
			w.Mul(alpha.Row(t), alpha.Row(t), scale)
			w.Mul(term, alpha.Row(t), h.Row(t))
			w.Axpy(pooled, term, 1)
			a.attention.of(b, s)[t] = w.Dot(alpha.Row(t), mean)
		}
	})
}

func (a *standardAttention) Backward(b *nn.Batch, dIn [][]float32, dOut, out []float32, in [][]float32) {
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		h := a.rows(b, in[0], s)
		dh := a.rows(b, dIn[0], s)
		du := a.rows(b, a.du, s)
		alpha := b.Sentence(a.alpha, s)
		for t := range h.Rows {
			// dh = α·ds, and du = dh·(h - s).
			w.Mul(dh.Row(t), alpha.Row(t), a.vector(dOut, s))
			copy(du.Row(t), h.Row(t))
			w.Axpy(du.Row(t), a.vector(out, s), -1)
			w.Mul(du.Row(t), du.Row(t), dh.Row(t))
		}
	})
	a.dense.Backward(b, dIn, a.du, a.u, in)
}

// contextAttention takes the softmax of u's product with a learned vector. Shapes: in[2] [size].
type contextAttention struct {
	pooling
	// shares has each sentence's part of the gradient of that vector.
	shares kernel.Matrix
}

func (a *contextAttention) Forward(b *nn.Batch, out []float32, in [][]float32) {
	a.dense.Forward(b, a.u, in)
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		h := a.rows(b, in[0], s)
		u := a.rows(b, a.u, s)
		alpha := a.attention.of(b, s)
		for t := range alpha {
			alpha[t] = w.Dot(u.Row(t), in[2])
		}
		w.Softmax(alpha)
		clear(a.vector(out, s))
		for t, weight := range alpha {
			w.Axpy(a.vector(out, s), h.Row(t), weight)
		}
	})
}

func (a *contextAttention) Backward(b *nn.Batch, dIn [][]float32, dOut, out []float32, in [][]float32) {
	a.shares.Resize(len(b.Examples), a.dense.Size)
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		h := a.rows(b, in[0], s)
		u := a.rows(b, a.u, s)
		dh := a.rows(b, dIn[0], s)
		du := a.rows(b, a.du, s)
		dPooled := a.vector(dOut, s)
		mean := w.Dot(dPooled, a.vector(out, s))
		clear(dh.Data)
		clear(du.Data)
		clear(a.shares.Row(s))
		for t, weight := range a.attention.of(b, s) {
			dScore := weight * (w.Dot(dPooled, h.Row(t)) - mean)
			w.Axpy(dh.Row(t), dPooled, weight)
			w.Axpy(du.Row(t), in[2], dScore)
			w.Axpy(a.shares.Row(s), u.Row(t), dScore)
		}
	})
	b.Worker().SumRows(dIn[2], a.shares)
	a.dense.Backward(b, dIn, a.du, a.u, in)
}
