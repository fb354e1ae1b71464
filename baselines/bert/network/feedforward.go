package network

import (
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// feedForward is the second half of an encoder's layer, whose inner part is GELU(dense(x)).
// Shapes: in[0], out [tokens, hidden]; in[1] widens; in[2] narrows; in[3] is the norm's.
type feedForward struct {
	config   pretrained.Config
	residual residual
	scratch  *gradients
	// Shapes: [tokens, intermediate].
	wide, activated kernel.Matrix
}

func (f *feedForward) Forward(b *nn.Batch, out []float32, in [][]float32) {
	hidden := f.config.Hidden
	f.wide.Resize(b.Tokens(), f.config.Intermediate)
	f.activated.Resize(b.Tokens(), f.config.Intermediate)
	denseOf(in[1], hidden).forward(b, f.wide, b.PerToken(in[0], hidden), &f.activated)
	f.residual.forward(b, out, in, f.activated)
}

func (f *feedForward) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	hidden := f.config.Hidden
	f.residual.backward(b, dIn, dOut, in, f.activated, f.scratch)
	geluBackward(b, f.scratch.inner, f.wide)
	dx, x := b.PerToken(dIn[0], hidden), b.PerToken(in[0], hidden)
	denseOf(in[1], hidden).backward(b, denseOf(dIn[1], hidden), dx, f.scratch.inner, x, true)
}
