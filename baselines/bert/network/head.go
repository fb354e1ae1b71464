package network

import (
	"math"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// head classifies each question. It joins the mean vectors of its ranges, and puts them through one hidden layer.
// Shapes: in[0] [tokens, hidden]; in[1] and in[2] are dense; out [questions, classes].
type head struct {
	shape Shape
	batch *batch
	mask  nn.Mask
	// Shapes: [questions, ranges·hidden].
	joined, dJoined kernel.Matrix
	// Shapes: [questions, hidden].
	inner, activated, dInner kernel.Matrix
}

// eachTerm visits the terms of the means: a token's row of tokens, the part of joined that it is in, and its share.
func (h *head) eachTerm(b *nn.Batch, tokens, joined kernel.Matrix, visit func(token, mean []float32, share float32)) {
	row := 0
	for i, window := range h.batch.windows {
		for _, question := range window.Questions {
			for r, span := range question.Ranges {
				mean := joined.Row(row)[r*tokens.Cols:][:tokens.Cols]
				for token := span.From; token < span.To; token++ {
					visit(tokens.Row(b.Starts[i]+token), mean, 1/float32(span.To-span.From))
				}
			}
			row++
		}
	}
}

func (h *head) drop(b *nn.Batch, m kernel.Matrix) {
	eachRow(b, m.Rows, func(w *nn.Worker, row int) { h.mask.Apply(b, w, m.Row(row), m.Row(row), row*m.Cols) })
}

func (h *head) Forward(b *nn.Batch, out []float32, in [][]float32) {
	hidden, questions := h.shape.Encoder.Hidden, h.batch.questions
	h.joined.Resize(questions, h.shape.Ranges*hidden)
	h.inner.Resize(questions, hidden)
	h.activated.Resize(questions, hidden)
	clear(h.joined.Data)
	h.eachTerm(b, b.PerToken(in[0], hidden), h.joined, func(token, mean []float32, share float32) {
		b.Worker().Axpy(mean, token, share)
	})
	h.drop(b, h.joined)
	denseOf(in[1], h.joined.Cols).forward(b, h.inner, h.joined, &h.activated)
	denseOf(in[2], hidden).forward(b, kernel.View(out, questions, h.shape.Classes), h.activated, nil)
}

func (h *head) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	hidden, questions, width := h.shape.Encoder.Hidden, h.batch.questions, h.joined.Cols
	h.dInner.Resize(questions, hidden)
	h.dJoined.Resize(questions, width)
	dLogits := kernel.View(dOut, questions, h.shape.Classes)
	denseOf(in[2], hidden).backward(b, denseOf(dIn[2], hidden), h.dInner, dLogits, h.activated, false)
	geluBackward(b, h.dInner, h.inner)
	denseOf(in[1], width).backward(b, denseOf(dIn[1], width), h.dJoined, h.dInner, h.joined, false)
	h.drop(b, h.dJoined)
	dTokens := b.PerToken(dIn[0], hidden)
	clear(dTokens.Data)
	h.eachTerm(b, dTokens, h.dJoined, func(dToken, dMean []float32, share float32) {
		b.Worker().Axpy(dToken, dMean, share)
	})
}

// crossEntropy gives each window its questions' losses, scaled so that the windows' mean is the questions' mean.
// Shapes: in[0] [questions, classes]; out [windows].
type crossEntropy struct {
	classes       int
	batch         *batch
	probabilities []float32
}

func (l *crossEntropy) scale() float32 {
	return float32(len(l.batch.windows)) / float32(l.batch.questions)
}

func (l *crossEntropy) Forward(b *nn.Batch, out []float32, in [][]float32) {
	l.probabilities = append(l.probabilities[:0], in[0][:l.batch.questions*l.classes]...)
	rest := l.probabilities
	for i, window := range l.batch.windows {
		out[i] = 0
		for _, question := range window.Questions {
			b.Worker().Softmax(rest[:l.classes])
			for class, target := range question.Target {
				out[i] -= l.scale() * target * float32(math.Log(float64(rest[class])))
			}
			rest = rest[l.classes:]
		}
	}
}

func (l *crossEntropy) Backward(_ *nn.Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	at := 0
	for i, window := range l.batch.windows {
		for _, question := range window.Questions {
			for _, target := range question.Target {
				dIn[0][at] = (l.probabilities[at] - target) * l.scale() * dOut[i]
				at++
			}
		}
	}
}
