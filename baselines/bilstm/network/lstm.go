package network

import (
	"sync"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// bilstm is a whole bidirectional LSTM layer (section 5.2). A step is one
// product, [x, h, 1]·W, whose weights stay in cache from step to step.
// Shapes: in[0] [tokens, input]; in[1], in[2] [input+hidden+1, 4·hidden]; out [tokens, 2·hidden].
type bilstm struct {
	input, hidden int
	directions    [2]direction
	zeros         []float32
	// reverseDx is the reverse direction's share of the input's gradient.
	reverseDx kernel.Matrix
}

// A direction keeps what its backward pass needs, in rows ordered by time.
type direction struct {
	joined, gates, states kernel.Matrix
	weights               kernel.Packed
	// packing lets the first group of sentences pack the weights for all.
	packing sync.Once
}

// A group is the sentences that one task takes through all their steps, in one direction.
type group struct {
	*batch
	direction int
	// from and to index byLength.
	from, to int
}

// eachGroup runs a task for each direction and, if there are threads to spare, each part of the batch.
func (l *bilstm) eachGroup(b *batch, task func(w *worker, g group, d *direction)) {
	size, parts := b.halfShare(len(b.examples), 8)
	l.directions[0].packing, l.directions[1].packing = sync.Once{}, sync.Once{}
	b.run(2*parts, func(w *worker, i int) {
		task(w, group{b, i % 2, i / 2 * size, min((i/2+1)*size, len(b.examples))}, &l.directions[i%2])
	})
}

// length is that of the group's longest sentence.
func (g group) length() int { return g.examples[g.byLength[g.from]].Len() }

// at is the group's rows of step t in a matrix ordered by time.
func (g group) at(m kernel.Matrix, t int) kernel.Matrix {
	return m.RowRange(g.steps[t]+g.from, min(g.steps[t]+g.to, g.steps[t+1]))
}

// token is the one that the group's sentence i reads at step t.
func (g group) token(i, t int) int {
	sentence := g.byLength[g.from+i]
	if g.direction == 0 {
		return g.starts[sentence] + t
	}
	return g.starts[sentence+1] - 1 - t
}

// half is the group's direction's columns of the layer's output, or of its gradient.
func (l *bilstm) half(g group, out []float32) kernel.Matrix {
	return g.perToken(out, 2*l.hidden).ColRange(g.direction*l.hidden, (g.direction+1)*l.hidden)
}

func (l *bilstm) weights(data []float32) kernel.Matrix {
	return kernel.View(data, l.input+l.hidden+1, 4*l.hidden)
}

func (l *bilstm) stateBefore(g group, d *direction, i, t int) []float32 {
	if t == 0 {
		return l.zeros
	}
	return d.states.Row(g.steps[t-1] + g.from + i)
}

func (l *bilstm) forward(b *batch, out []float32, in [][]float32) {
	for i := range l.directions {
		d := &l.directions[i]
		d.joined.Resize(b.tokens(), l.input+l.hidden+1)
		d.gates.Resize(b.tokens(), 4*l.hidden)
		d.states.Resize(b.tokens(), l.hidden)
	}
	x := b.perToken(in[0], l.input)
	l.eachGroup(b, func(w *worker, g group, d *direction) {
		d.packing.Do(func() { w.Pack(&d.weights, l.weights(in[1+g.direction])) })
		h, z := l.half(g, out), &w.scratch[0]
		for t := range g.length() {
			joined, gates, states := g.at(d.joined, t), g.at(d.gates, t), g.at(d.states, t)
			for i := range joined.Rows {
				row, last := joined.Row(i), l.zeros
				if t > 0 {
					last = h.Row(g.token(i, t-1))
				}
				copy(row, x.Row(g.token(i, t)))
				copy(row[l.input:], last)
				row[l.input+l.hidden] = 1
			}
			z.Resize(gates.Rows, gates.Cols)
			w.Product(*z, joined, &d.weights, false)
			for i := range joined.Rows {
				w.Cell(h.Row(g.token(i, t)), states.Row(i), gates.Row(i), z.Row(i), l.stateBefore(g, d, i, t))
			}
		}
	})
}

func (l *bilstm) backward(b *batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	l.reverseDx.Resize(b.tokens(), l.input)
	dx := [2]kernel.Matrix{b.perToken(dIn[0], l.input), l.reverseDx}
	l.eachGroup(b, func(w *worker, g group, d *direction) {
		d.packing.Do(func() { w.PackTransposed(&d.weights, l.weights(in[1+g.direction]).RowRange(0, l.input+l.hidden)) })
		// A sentence's rows stay zero until the steps have come down to its end.
		dJoined, dStates, dh := &w.scratch[0], &w.scratch[1], l.half(g, dOut)
		dJoined.Resize(g.to-g.from, l.input+l.hidden)
		dStates.Resize(g.to-g.from, l.hidden)
		clear(dJoined.Data)
		clear(dStates.Data)
		for t := g.length() - 1; t >= 0; t-- {
			gates, states := g.at(d.gates, t), g.at(d.states, t)
			for i := range gates.Rows {
				w.CellBackward(gates.Row(i), dStates.Row(i), dJoined.Row(i)[l.input:], dh.Row(g.token(i, t)), states.Row(i), l.stateBefore(g, d, i, t))
			}
			w.Product(dJoined.RowRange(0, gates.Rows), gates, &d.weights, false)
			for i := range gates.Rows {
				copy(dx[g.direction].Row(g.token(i, t)), dJoined.Row(i))
			}
		}
	})
	// The gates now hold their own gradients.
	width, parts := b.halfShare(4*l.hidden, 32)
	b.run(2*parts+b.chunks(), func(w *worker, i int) {
		if i < 2*parts {
			d, from, to := &l.directions[i%2], i/2*width, min((i/2+1)*width, 4*l.hidden)
			w.TransposedProduct(l.weights(dIn[1+i%2]).ColRange(from, to), d.joined, d.gates.ColRange(from, to), false)
			return
		}
		for token, end := b.chunk(i - 2*parts); token < end; token++ {
			w.Axpy(dx[0].Row(token), dx[1].Row(token), 1)
		}
	})
}
