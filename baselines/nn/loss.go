package nn

import "math"

// CrossEntropy is the loss layer: minus the log of the softmax at each sentence's class.
// Shapes: in[0] [sentences, Classes]; out [sentences].
type CrossEntropy struct {
	Classes       int
	probabilities []float32
}

// Forward implements Layer.
func (l *CrossEntropy) Forward(b *Batch, out []float32, in [][]float32) {
	l.probabilities = append(l.probabilities[:0], in[0][:len(b.Examples)*l.Classes]...)
	for s, example := range b.Examples {
		p := l.probabilities[s*l.Classes:][:l.Classes]
		b.Worker().Softmax(p)
		out[s] = -float32(math.Log(float64(p[example.Class])))
	}
}

// Backward implements Layer.
func (l *CrossEntropy) Backward(b *Batch, dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	for i, p := range l.probabilities {
		s := i / l.Classes
		if i%l.Classes == b.Examples[s].Class {
			p--
		}
		dIn[0][i] = p * dOut[s]
	}
}
