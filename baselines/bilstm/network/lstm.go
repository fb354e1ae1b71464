package network

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// bilstm is a whole bidirectional LSTM layer (section 5.2). A step is one
// product, [x, h, 1]·W, whose weights stay in cache from step to step.
// Shapes: in[0] [tokens, input]; in[1], in[2] [input+hidden+1, 4·hidden]; out [tokens, 2·hidden].
type bilstm struct {
	input, hidden int
	directions    [2]direction
	zeros         []float32
	order         timeOrder
	// reverseDx is the reverse direction's share of the input's gradient.
	reverseDx kernel.Matrix
}

// A timeOrder lays out a batch step by step: every sentence's first token, then every second one, and so on.
type timeOrder struct {
	// byLength lists the sentences, longest first. That is their order within a step.
	byLength []int
	// Step t has the rows from steps[t] to steps[t+1].
	steps []int
}

func (o *timeOrder) load(b *nn.Batch) {
	o.byLength = o.byLength[:0]
	for i := range b.Examples {
		o.byLength = append(o.byLength, i)
	}
	slices.SortStableFunc(o.byLength, func(i, j int) int {
		return cmp.Compare(b.Examples[j].Len(), b.Examples[i].Len())
	})
	o.steps = append(o.steps[:0], 0)
	unfinished := len(b.Examples)
	for t := range b.Longest {
		for b.Examples[o.byLength[unfinished-1]].Len() <= t {
			unfinished--
		}
		o.steps = append(o.steps, o.steps[t]+unfinished)
	}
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
	*nn.Batch
	*timeOrder
	direction int
	// from and to index byLength.
	from, to int
}

// eachGroup runs a task for each direction and, if there are threads to spare, each part of the batch.
func (l *bilstm) eachGroup(b *nn.Batch, task func(w *nn.Worker, g group, d *direction)) {
	size, parts := b.SplitForHalf(len(b.Examples), 8)
	l.directions[0].packing = sync.Once{}
	l.directions[1].packing = sync.Once{}
	b.Run(2*parts, func(w *nn.Worker, i int) {
		g := group{Batch: b, timeOrder: &l.order, direction: i % 2, from: i / 2 * size}
		g.to = min(g.from+size, len(b.Examples))
		task(w, g, &l.directions[g.direction])
	})
}

// length is that of the group's longest sentence.
func (g group) length() int { return g.Examples[g.byLength[g.from]].Len() }

// at is the group's rows of step t in a matrix ordered by time.
func (g group) at(m kernel.Matrix, t int) kernel.Matrix {
	return m.RowRange(g.steps[t]+g.from, min(g.steps[t]+g.to, g.steps[t+1]))
}

// token is the one that the group's sentence i reads at step t.
func (g group) token(i, t int) int {
	sentence := g.byLength[g.from+i]
	if g.direction == 0 {
		return g.Starts[sentence] + t
	}
	return g.Starts[sentence+1] - 1 - t
}

// half is the group's direction's columns of the layer's output, or of its gradient.
func (l *bilstm) half(g group, out []float32) kernel.Matrix {
	return g.PerToken(out, 2*l.hidden).ColRange(g.direction*l.hidden, (g.direction+1)*l.hidden)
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

func (l *bilstm) Forward(b *nn.Batch, out []float32, in [][]float32) {
	l.order.load(b)
	for i := range l.directions {
		d := &l.directions[i]
		d.joined.Resize(b.Tokens(), l.input+l.hidden+1)
		d.gates.Resize(b.Tokens(), 4*l.hidden)
		d.states.Resize(b.Tokens(), l.hidden)
	}
	x := b.PerToken(in[0], l.input)
	l.eachGroup(b, func(w *nn.Worker, g group, d *direction) {
		d.packing.Do(func() { w.Pack(&d.weights, l.weights(in[1+g.direction])) })
		h, z := l.half(g, out), &w.Scratch[0]
		for t := range g.length() {
			joined := g.at(d.joined, t)
			gates := g.at(d.gates, t)
			states := g.at(d.states, t)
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

func (l *bilstm) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	l.reverseDx.Resize(b.Tokens(), l.input)
	dx := [2]kernel.Matrix{b.PerToken(dIn[0], l.input), l.reverseDx}
	l.eachGroup(b, func(w *nn.Worker, g group, d *direction) {
		withoutBias := l.weights(in[1+g.direction]).RowRange(0, l.input+l.hidden)
		d.packing.Do(func() { w.PackTransposed(&d.weights, withoutBias) })
		// A sentence's rows stay zero until the steps have come down to its end.
		dJoined := &w.Scratch[0]
		dStates := &w.Scratch[1]
		dh := l.half(g, dOut)
		dJoined.Resize(g.to-g.from, l.input+l.hidden)
		dStates.Resize(g.to-g.from, l.hidden)
		clear(dJoined.Data)
		clear(dStates.Data)
		for t := g.length() - 1; t >= 0; t-- {
			gates := g.at(d.gates, t)
			states := g.at(d.states, t)
			for i := range gates.Rows {
				dFromNext := dJoined.Row(i)[l.input:]
				dFromAbove := dh.Row(g.token(i, t))
				before := l.stateBefore(g, d, i, t)
				w.CellBackward(gates.Row(i), dStates.Row(i), dFromNext, dFromAbove, states.Row(i), before)
			}
			w.Product(dJoined.RowRange(0, gates.Rows), gates, &d.weights, false)
			for i := range gates.Rows {
				copy(dx[g.direction].Row(g.token(i, t)), dJoined.Row(i))
			}
		}
	})
	// The gates now hold their own gradients.
	width, parts := b.SplitForHalf(4*l.hidden, 32)
	b.Run(2*parts+b.Chunks(), func(w *nn.Worker, i int) {
		if i < 2*parts {
			d := &l.directions[i%2]
			from := i / 2 * width
			to := min((i/2+1)*width, 4*l.hidden)
			w.TransposedProduct(l.weights(dIn[1+i%2]).ColRange(from, to), d.joined, d.gates.ColRange(from, to), false)
			return
		}
		for token, end := b.Chunk(i - 2*parts); token < end; token++ {
			w.Axpy(dx[0].Row(token), dx[1].Row(token), 1)
		}
	})
}
