package nn

import (
	"fmt"

	"gorgonia.org/gorgonia"
)

// Dropout is a layer that zeroes a share of its input. Shapes: in[0], out [tokens or sentences, Size].
type Dropout struct {
	Share float32
	Size  int
	// PerSentence says that the input has a row for each sentence, and not for each token.
	PerSentence bool
	// index is the layer's number among the graph's dropouts, and gives it a mask of its own.
	index uint32
}

// Dropout applies d to x, or returns x if d drops nothing.
func (g *Graph) Dropout(x *gorgonia.Node, d Dropout) *gorgonia.Node {
	d.index = g.dropouts
	g.dropouts++
	if d.Share == 0 || g.err != nil {
		return x
	}
	return g.Apply(fmt.Sprint("dropout", d.index), d, x.Shape().TotalSize(), x)
}

// firstHashed is the number that decides the fate of the layer's first float; the next floats count on from it.
// The first eight layers start 2²⁹ apart, and later ones in the gaps between them.
func (d Dropout) firstHashed(seed uint64) uint32 {
	return uint32(seed) + d.index%8<<29 + d.index/8<<25
}

func (d Dropout) mask(b *Batch, y, x []float32) {
	n := b.Tokens() * d.Size
	if d.PerSentence {
		n = len(b.Examples) * d.Size
	}
	part := chunkTokens * d.Size
	b.Run((n+part-1)/part, func(w *Worker, i int) {
		from, to := i*part, min((i+1)*part, n)
		w.Dropout(y[from:to], x[from:to], d.firstHashed(b.seed)+uint32(from), d.Share)
	})
}

// Forward implements Layer.
func (d Dropout) Forward(b *Batch, out []float32, in [][]float32) { d.mask(b, out, in[0]) }

// Backward implements Layer.
func (d Dropout) Backward(b *Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	d.mask(b, dIn[0], dOut)
}
