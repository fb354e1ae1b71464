package network

import "github.com/ddiboard/ddiboard/baselines/nn"

// classifier is the fully connected layer. A sentence's input is its vector, or
// the concatenation of its tokens' vectors, which meets as many weights as it is long.
// Shapes: in[0] [sentences or tokens, size]; in[1] [classes, width]; in[2] [classes]; out [sentences, classes].
type classifier struct {
	classes, size, width int
	concatenate          bool
}

func (l classifier) input(b *nn.Batch, data []float32, s int) []float32 {
	if l.concatenate {
		return data[b.Starts[s]*l.size : b.Starts[s+1]*l.size]
	}
	return data[s*l.size:][:l.size]
}

func (l classifier) Forward(b *nn.Batch, out []float32, in [][]float32) {
	b.Run(len(b.Examples), func(w *nn.Worker, s int) {
		for c := range l.classes {
			out[s*l.classes+c] = w.Dot(l.input(b, in[0], s), in[1][c*l.width:]) + in[2][c]
		}
	})
}

func (l classifier) Backward(b *nn.Batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	b.Run(l.classes+len(b.Examples), func(w *nn.Worker, i int) {
		if s := i - l.classes; s >= 0 {
			dx := l.input(b, dIn[0], s)
			clear(dx)
			for c := range l.classes {
				w.Axpy(dx, in[1][c*l.width:], dOut[s*l.classes+c])
			}
			return
		}
		dWeights := dIn[1][i*l.width:][:l.width]
		clear(dWeights)
		dIn[2][i] = 0
		for s := range b.Examples {
			x := l.input(b, in[0], s)
			w.Axpy(dWeights[:len(x)], x, dOut[s*l.classes+i])
			dIn[2][i] += dOut[s*l.classes+i]
		}
	})
}
