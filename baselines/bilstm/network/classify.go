package network

import "math"

// classifier is the fully connected layer. A sentence's input is its vector, or
// the concatenation of its tokens' vectors, which meets as many weights as it is long.
// Shapes: in[0] [sentences or tokens, size]; in[1] [classes, width]; in[2] [classes]; out [sentences, classes].
type classifier struct {
	classes, size, width int
	concatenate          bool
}

func (l classifier) input(b *batch, data []float32, s int) []float32 {
	if l.concatenate {
		return data[b.starts[s]*l.size : b.starts[s+1]*l.size]
	}
	return data[s*l.size:][:l.size]
}

func (l classifier) forward(b *batch, out []float32, in [][]float32) {
	b.run(len(b.examples), func(w *worker, s int) {
		for c := range l.classes {
			out[s*l.classes+c] = w.Dot(l.input(b, in[0], s), in[1][c*l.width:]) + in[2][c]
		}
	})
}

func (l classifier) backward(b *batch, dIn [][]float32, dOut, _ []float32, in [][]float32) {
	b.run(l.classes+len(b.examples), func(w *worker, i int) {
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
		for s := range b.examples {
			x := l.input(b, in[0], s)
			w.Axpy(dWeights[:len(x)], x, dOut[s*l.classes+i])
			dIn[2][i] += dOut[s*l.classes+i]
		}
	})
}

// crossEntropy is minus the log of the softmax at each sentence's class.
// Shapes: in[0] [sentences, classes]; out [sentences].
type crossEntropy struct {
	classes       int
	probabilities []float32
}

func (l *crossEntropy) forward(b *batch, out []float32, in [][]float32) {
	l.probabilities = append(l.probabilities[:0], in[0][:len(b.examples)*l.classes]...)
	for s, example := range b.examples {
		p := l.probabilities[s*l.classes:][:l.classes]
		b.workers[0].Softmax(p)
		out[s] = -float32(math.Log(float64(p[example.Class])))
	}
}

func (l *crossEntropy) backward(b *batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	for i, p := range l.probabilities {
		s := i / l.classes
		if i%l.classes == b.examples[s].Class {
			p--
		}
		dIn[0][i] = p * dOut[s]
	}
}
