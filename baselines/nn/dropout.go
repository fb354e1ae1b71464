package nn

import (
	"fmt"

	"gorgonia.org/gorgonia"
)

// A Mask zeroes a share of a tensor, and another share in each step. Its zero value drops nothing.
type Mask struct {
	share float32
	// index is its number among the graph's masks, and sets it apart from them.
	index uint32
}

// NewMask returns a mask for a layer that does its own dropout.
func (g *Graph) NewMask(share float32) Mask {
	g.dropouts++
	return Mask{share: share, index: g.dropouts - 1}
}

// Apply sets y to what the mask leaves of x, scaled up. It does the same to a value and to its gradient.
// at is where x starts in its tensor. Shapes: y, x [n].
func (m Mask) Apply(b *Batch, w *Worker, y, x []float32, at int) {
	// The first eight masks start 2²⁹ apart, and later ones in the gaps between them.
	first := uint32(b.seed) + m.index%8<<29 + m.index/8<<25
	w.Dropout(y, x, first+uint32(at), m.share)
}

// Dropout is a layer that zeroes a share of its input. Shapes: in[0], out [tokens or sentences, Size].
type Dropout struct {
	Share float32
	Size  int
	// PerSentence says that the input has a row for each sentence, and not for each token.
	PerSentence bool
	mask        Mask
}

// Dropout applies d to x, or returns x if d drops nothing.
func (g *Graph) Dropout(x *gorgonia.Node, d Dropout) *gorgonia.Node {
	d.mask = g.NewMask(d.Share)
	if d.Share == 0 || g.err != nil {
		return x
	}
	return g.Apply(fmt.Sprint("dropout", d.mask.index), d, x.Shape().TotalSize(), x)
}

func (d Dropout) drop(b *Batch, y, x []float32) {
	n := b.Tokens() * d.Size
	if d.PerSentence {
		n = len(b.Examples) * d.Size
	}
	part := chunkTokens * d.Size
	b.Run((n+part-1)/part, func(w *Worker, i int) {
		from, to := i*part, min((i+1)*part, n)
		d.mask.Apply(b, w, y[from:to], x[from:to], from)
	})
}

// Forward implements Layer.
func (d Dropout) Forward(b *Batch, out []float32, in [][]float32) { d.drop(b, out, in[0]) }

// Backward implements Layer.
func (d Dropout) Backward(b *Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	d.drop(b, dIn[0], dOut)
}
