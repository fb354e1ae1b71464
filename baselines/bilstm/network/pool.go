package network

import "github.com/ddiboard/ddiboard/baselines/kernel"

// The layers here make one vector of a sentence's states (section 5.3).
// Shapes: in[0] [tokens, size]; out [sentences, size].

// lastState is each direction's state after it has read the whole sentence.
type lastState struct{ size int }

func (l lastState) ends(b *batch, states []float32, s int) (forward, reverse []float32) {
	h := b.sentence(b.perToken(states, l.size), s)
	return h.Row(h.Rows - 1)[:l.size/2], h.Row(0)[l.size/2:]
}

func (l lastState) forward(b *batch, out []float32, in [][]float32) {
	for s := range b.examples {
		forward, reverse := l.ends(b, in[0], s)
		copy(out[s*l.size:], forward)
		copy(out[s*l.size+l.size/2:], reverse)
	}
}

func (l lastState) backward(b *batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	b.run(len(b.examples), func(_ *worker, s int) {
		clear(b.sentence(b.perToken(dIn[0], l.size), s).Data)
		forward, reverse := l.ends(b, dIn[0], s)
		copy(forward, dOut[s*l.size:])
		copy(reverse, dOut[s*l.size+l.size/2:])
	})
}

// pool is what standard and context attention share: both weigh h by something made of u.
// Shapes: in[1] as dense's.
type pool struct {
	dense dense
	// u and du have a row for each token.
	u, du []float32
}

func newPool(size, capacity int) pool {
	return pool{dense{size: size, add: true}, make([]float32, capacity*size), make([]float32, capacity*size)}
}

func (p *pool) rows(b *batch, data []float32, s int) kernel.Matrix {
	return b.sentence(b.perToken(data, p.dense.size), s)
}

func (p *pool) vector(data []float32, s int) []float32 { return data[s*p.dense.size:][:p.dense.size] }

// standardAttention takes the softmax of u over positions. As u is a vector,
// each dimension of the states has weights of its own.
type standardAttention struct {
	pool
	alpha kernel.Matrix
}

func (a *standardAttention) forward(b *batch, out []float32, in [][]float32) {
	a.dense.forward(b, a.u, in)
	a.alpha.Resize(b.tokens(), a.dense.size)
	b.run(len(b.examples), func(w *worker, s int) {
		h, u, alpha, pooled := a.rows(b, in[0], s), a.rows(b, a.u, s), b.sentence(a.alpha, s), a.vector(out, s)
		w.scratch[0].Resize(3, h.Cols)
		scale, mean, term := w.scratch[0].Row(0), w.scratch[0].Row(1), w.scratch[0].Row(2)
		for t := range h.Rows {
			w.Exp(alpha.Row(t), u.Row(t)) // u is within ±1, so nothing overflows
		}
		w.sumRows(scale, alpha)
		for j, sum := range scale {
			scale[j], mean[j], pooled[j] = 1/sum, 1/float32(h.Cols), 0
		}
		for t := range h.Rows {
			w.Mul(alpha.Row(t), alpha.Row(t), scale)
			w.Mul(term, alpha.Row(t), h.Row(t))
			w.Axpy(pooled, term, 1)
			b.attention[b.starts[s]+t] = w.Dot(alpha.Row(t), mean)
		}
	})
}

func (a *standardAttention) backward(b *batch, dIn [][]float32, dOut, out []float32, in [][]float32) {
	b.run(len(b.examples), func(w *worker, s int) {
		h, dh, du, alpha := a.rows(b, in[0], s), a.rows(b, dIn[0], s), a.rows(b, a.du, s), b.sentence(a.alpha, s)
		for t := range h.Rows {
			// dh = α·ds, and du = dh·(h - s).
			w.Mul(dh.Row(t), alpha.Row(t), a.vector(dOut, s))
			copy(du.Row(t), h.Row(t))
			w.Axpy(du.Row(t), a.vector(out, s), -1)
			w.Mul(du.Row(t), du.Row(t), dh.Row(t))
		}
	})
	a.dense.backward(b, dIn, a.du, a.u, in)
}

// contextAttention takes the softmax of u's product with a learned vector. Shapes: in[2] [size].
type contextAttention struct {
	pool
	// shares has each sentence's part of the gradient of that vector.
	shares kernel.Matrix
}

func (a *contextAttention) forward(b *batch, out []float32, in [][]float32) {
	a.dense.forward(b, a.u, in)
	b.run(len(b.examples), func(w *worker, s int) {
		h, u, alpha := a.rows(b, in[0], s), a.rows(b, a.u, s), b.attention[b.starts[s]:b.starts[s+1]]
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

func (a *contextAttention) backward(b *batch, dIn [][]float32, dOut, out []float32, in [][]float32) {
	a.shares.Resize(len(b.examples), a.dense.size)
	b.run(len(b.examples), func(w *worker, s int) {
		h, u, dh, du := a.rows(b, in[0], s), a.rows(b, a.u, s), a.rows(b, dIn[0], s), a.rows(b, a.du, s)
		dPooled := a.vector(dOut, s)
		mean := w.Dot(dPooled, a.vector(out, s))
		clear(dh.Data)
		clear(du.Data)
		clear(a.shares.Row(s))
		for t, weight := range b.attention[b.starts[s]:b.starts[s+1]] {
			dScore := weight * (w.Dot(dPooled, h.Row(t)) - mean)
			w.Axpy(dh.Row(t), dPooled, weight)
			w.Axpy(du.Row(t), in[2], dScore)
			w.Axpy(a.shares.Row(s), u.Row(t), dScore)
		}
	})
	b.workers[0].sumRows(dIn[2], a.shares)
	a.dense.backward(b, dIn, a.du, a.u, in)
}
