package network

import "github.com/ddiboard/ddiboard/baselines/kernel"

// embed concatenates each token's rows of the tables.
// Shapes: in[i] [tables[i].Rows, tables[i].Size]; out [tokens, size].
type embed struct {
	tables []Table
	size   int
	// touched lists each table's rows that have a gradient, and seen marks them.
	touched [][]int32
	seen    [][]bool
}

func newEmbed(shape Shape) *embed {
	e := &embed{tables: shape.Tables, size: shape.inputSize(), touched: make([][]int32, len(shape.Tables))}
	for _, table := range shape.Tables {
		e.seen = append(e.seen, make([]bool, table.Rows))
	}
	return e
}

func (t Table) row(data []float32, i int32) []float32 { return data[int(i)*t.Size:][:t.Size] }

// columns is table i's part of the concatenation.
func (e *embed) columns(b *batch, data []float32, i int) kernel.Matrix {
	from := 0
	for _, table := range e.tables[:i] {
		from += table.Size
	}
	return b.perToken(data, e.size).ColRange(from, from+e.tables[i].Size)
}

func (e *embed) forward(b *batch, out []float32, in [][]float32) {
	b.run(len(b.examples), func(_ *worker, s int) {
		for i, table := range e.tables {
			vectors := b.sentence(e.columns(b, out, i), s)
			for t, row := range b.examples[s].Rows[i] {
				copy(vectors.Row(t), table.row(in[i], row))
			}
		}
	})
}

func (e *embed) backward(b *batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	b.run(len(e.tables), func(w *worker, i int) {
		table, seen, grads := e.tables[i], e.seen[i], e.columns(b, dOut, i)
		for _, row := range e.touched[i] {
			clear(table.row(dIn[i], row))
			seen[row] = false
		}
		touched := e.touched[i][:0]
		for s, example := range b.examples {
			for t, row := range example.Rows[i] {
				if !seen[row] {
					seen[row], touched = true, append(touched, row)
				}
				w.Axpy(table.row(dIn[i], row), grads.Row(b.starts[s]+t), 1)
			}
		}
		e.touched[i] = touched
	})
}

// dropout zeroes a share of its input. Shapes: in[0], out [tokens or sentences, size].
type dropout struct {
	share       float32
	size        int
	perSentence bool
	// stream keeps the masks of a network's dropout layers apart.
	stream uint32
}

func (d dropout) mask(b *batch, y, x []float32) {
	n := b.tokens() * d.size
	if d.perSentence {
		n = len(b.examples) * d.size
	}
	part := chunk * d.size
	b.run((n+part-1)/part, func(w *worker, i int) {
		from, to := i*part, min((i+1)*part, n)
		w.Dropout(y[from:to], x[from:to], uint32(b.seed)+d.stream<<29+uint32(from), d.share)
	})
}

func (d dropout) forward(b *batch, out []float32, in [][]float32) { d.mask(b, out, in[0]) }

func (d dropout) backward(b *batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	d.mask(b, dIn[0], dOut)
}
