package nn

import (
	"gorgonia.org/gorgonia"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// A Table is an embedding: Rows vectors of length Size.
type Table struct{ Rows, Size int }

// embedding concatenates each token's rows of the tables.
// Shapes: in[i] [tables[i].Rows, tables[i].Size]; out [tokens, size].
type embedding struct {
	tables []Table
	size   int
	// touched lists each table's rows that have a gradient, and seen marks them.
	touched [][]int32
	seen    [][]bool
}

// Embed adds the layer that concatenates each token's rows of the tables,
// which are the graph's first weights. A graph has one such layer.
func (g *Graph) Embed(tables []Table) *gorgonia.Node {
	e := &embedding{tables: tables, touched: make([][]int32, len(tables))}
	for _, table := range tables {
		e.size += table.Size
		e.seen = append(e.seen, make([]bool, table.Rows))
	}
	g.embedding = e
	return g.Apply("embed", e, g.MaxTokens()*e.size, g.parameters[:len(tables)]...)
}

func (t Table) row(data []float32, i int32) []float32 { return data[int(i)*t.Size:][:t.Size] }

// columns is table i's part of the concatenation.
func (e *embedding) columns(b *Batch, data []float32, i int) kernel.Matrix {
	from := 0
	for _, table := range e.tables[:i] {
		from += table.Size
	}
	return b.PerToken(data, e.size).ColRange(from, from+e.tables[i].Size)
}

func (e *embedding) Forward(b *Batch, out []float32, in [][]float32) {
	b.Run(len(b.Examples), func(_ *Worker, s int) {
		for i, table := range e.tables {
			vectors := b.Sentence(e.columns(b, out, i), s)
			for t, row := range b.Examples[s].Rows[i] {
				copy(vectors.Row(t), table.row(in[i], row))
			}
		}
	})
}

func (e *embedding) Backward(b *Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	b.Run(len(e.tables), func(w *Worker, i int) {
		table := e.tables[i]
		seen := e.seen[i]
		grads := e.columns(b, dOut, i)
		for _, row := range e.touched[i] {
			clear(table.row(dIn[i], row))
			seen[row] = false
		}
		touched := e.touched[i][:0]
		for s, example := range b.Examples {
			for t, row := range example.Rows[i] {
				if !seen[row] {
					seen[row] = true
					touched = append(touched, row)
				}
				w.Axpy(table.row(dIn[i], row), grads.Row(b.Starts[s]+t), 1)
			}
		}
		e.touched[i] = touched
	})
}
