package network

import (
	"math"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// attention is the first half of an encoder's layer, whose inner part is multi-head self-attention.
// Shapes: in[0], out [tokens, hidden]; in[1] makes queries, keys and values; in[2] mixes the heads;
// in[3] is the norm's.
type attention struct {
	config   pretrained.Config
	batch    *batch
	residual residual
	scratch  *gradients
	// Shapes: [tokens, 3·hidden] and [tokens, hidden].
	queriesKeysValues, context kernel.Matrix
}

func (a *attention) Forward(b *nn.Batch, out []float32, in [][]float32) {
	hidden := a.config.Hidden
	a.queriesKeysValues.Resize(b.Tokens(), 3*hidden)
	a.context.Resize(b.Tokens(), hidden)
	denseOf(in[1], hidden).forward(b, a.queriesKeysValues, b.PerToken(in[0], hidden), nil)
	a.eachHead(b, func(h attentionHead) {
		queries, keys, values := h.split(a.queriesKeysValues)
		h.mix(h.part(a.context, 0), h.weights(queries, keys), values)
	})
	a.residual.forward(b, out, in, a.context)
}

func (a *attention) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	hidden := a.config.Hidden
	a.residual.backward(b, dIn, dOut, in, a.context, a.scratch)
	a.scratch.queriesKeysValues.Resize(b.Tokens(), 3*hidden)
	a.eachHead(b, func(h attentionHead) {
		queries, keys, values := h.split(a.queriesKeysValues)
		dQueries, dKeys, dValues := h.split(a.scratch.queriesKeysValues)
		dContext := h.part(a.scratch.inner, 0)
		// The weights cost less to compute again than to keep.
		weights := h.weights(queries, keys)
		h.spread(dValues, weights, dContext)
		dScores := h.compare(&h.worker.Scratch[1], dContext, values)
		h.softmaxBackward(dScores, weights)
		h.mix(dQueries, dScores, keys)
		h.spread(dKeys, dScores, queries)
	})
	dx, x := b.PerToken(dIn[0], hidden), b.PerToken(in[0], hidden)
	denseOf(in[1], hidden).backward(b, denseOf(dIn[1], hidden), dx, a.scratch.queriesKeysValues, x, true)
}

func (a *attention) eachHead(b *nn.Batch, do func(attentionHead)) {
	heads := a.config.Heads
	size := a.config.Hidden / heads
	b.Run(len(b.Examples)*heads, func(w *nn.Worker, i int) {
		window := i / heads
		do(attentionHead{
			worker: w,
			place:  block{b.Starts[window], b.Starts[window+1], i % heads * size, (i%heads + 1) * size},
			hidden: a.config.Hidden,
			text:   len(a.batch.windows[window].Text),
			scale:  float32(1 / math.Sqrt(float64(size))),
		})
	})
}

// An attentionHead is one head on one window. Its matrices of scores and weights have a row for each
// token, and a column for each token of the text. A marker's row has two more, for its own pair.
type attentionHead struct {
	worker       *nn.Worker
	place        block
	hidden, text int
	scale        float32
}

// part is the head's share of the i-th hidden-wide band of m.
func (h attentionHead) part(m kernel.Matrix, i int) kernel.Matrix {
	return h.place.of(m.ColRange(i*h.hidden, (i+1)*h.hidden))
}

func (h attentionHead) split(m kernel.Matrix) (queries, keys, values kernel.Matrix) {
	return h.part(m, 0), h.part(m, 1), h.part(m, 2)
}

// seen is the part of a token's row that is in use.
func (h attentionHead) seen(m kernel.Matrix, token int) []float32 {
	if token < h.text {
		return m.Row(token)[:h.text]
	}
	return m.Row(token)
}

// eachMarkerCell visits the cells that are not of the text: a marker's row, the column, and the marker seen there.
func (h attentionHead) eachMarkerCell(visit func(marker, column, other int)) {
	for first := h.text; first < h.place.bottom-h.place.top; first += 2 {
		for marker := first; marker < first+2; marker++ {
			visit(marker, h.text, first)
			visit(marker, h.text+1, first+1)
		}
	}
}

// compare returns a·bᵀ in scratch, for the tokens that see each other. Shapes: a, b [tokens, size].
func (h attentionHead) compare(scratch *kernel.Matrix, a, b kernel.Matrix) kernel.Matrix {
	scratch.Resize(a.Rows, h.text+2)
	h.worker.MultiplyTransposed(scratch.ColRange(0, h.text), a, b.RowRange(0, h.text), false)
	h.eachMarkerCell(func(marker, column, other int) {
		scratch.Row(marker)[column] = h.worker.Dot(a.Row(marker), b.Row(other))
	})
	return *scratch
}

// mix sets y to weights·x. Shapes: y, x [tokens, size].
func (h attentionHead) mix(y, weights, x kernel.Matrix) {
	h.worker.Multiply(y, weights.ColRange(0, h.text), x.RowRange(0, h.text), false)
	h.eachMarkerCell(func(marker, column, other int) {
		h.worker.Axpy(y.Row(marker), x.Row(other), weights.Row(marker)[column])
	})
}

// spread sets y to weightsᵀ·x. Shapes: y, x [tokens, size].
func (h attentionHead) spread(y, weights, x kernel.Matrix) {
	h.worker.TransposedProduct(y.RowRange(0, h.text), weights.ColRange(0, h.text), x, false)
	for marker := h.text; marker < y.Rows; marker++ {
		clear(y.Row(marker))
	}
	h.eachMarkerCell(func(marker, column, other int) {
		h.worker.Axpy(y.Row(other), x.Row(marker), weights.Row(marker)[column])
	})
}

// weights returns how much each token attends to each that it sees.
func (h attentionHead) weights(queries, keys kernel.Matrix) kernel.Matrix {
	scores := h.compare(&h.worker.Scratch[0], queries, keys)
	for token := range scores.Rows {
		row := h.seen(scores, token)
		h.worker.Scale(row, h.scale)
		h.worker.Softmax(row)
	}
	return scores
}

// softmaxBackward turns the gradient of the weights into that of the unscaled scores.
func (h attentionHead) softmaxBackward(gradient, weights kernel.Matrix) {
	for token := range weights.Rows {
		d, p := h.seen(gradient, token), h.seen(weights, token)
		mean := h.worker.Dot(d, p)
		h.worker.Mul(d, d, p)
		h.worker.Axpy(d, p, -mean)
		h.worker.Scale(d, h.scale)
	}
}
