package network

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/nn"
)

// embeddingSum adds up each token's rows of the tables, and normalizes the sum.
// Shapes: in[0] [tokens, tables·hidden]; in[1] [2, hidden]; out [tokens, hidden].
type embeddingSum struct {
	hidden int
	norm   norm
}

func (e *embeddingSum) Forward(b *nn.Batch, out []float32, in [][]float32) {
	vectors := b.PerToken(in[0], len(b.Examples[0].Rows)*e.hidden)
	e.norm.resize(b.Tokens(), e.hidden)
	e.norm.forward(b, b.PerToken(out, e.hidden), in[1], func(w *nn.Worker, token int, sum []float32) {
		clear(sum)
		for vector := range slices.Chunk(vectors.Row(token), e.hidden) {
			w.Axpy(sum, vector, 1)
		}
	})
}

func (e *embeddingSum) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	dVectors := b.PerToken(dIn[0], len(b.Examples[0].Rows)*e.hidden)
	dFirst := dVectors.ColRange(0, e.hidden)
	dy := b.PerToken(dOut, e.hidden)
	e.norm.backward(b, dFirst, dy, dIn[1], in[1], func(_ *nn.Worker, token int, dSum []float32) {
		for dOther := range slices.Chunk(dVectors.Row(token)[e.hidden:], e.hidden) {
			copy(dOther, dSum)
		}
	})
}
