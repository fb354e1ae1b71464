package network

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A Predictor applies weights, as they are at each call. It serves one goroutine.
type Predictor struct {
	graph   *graph
	kernels *kernel.Set
}

// A Prediction is a network's answer for one example.
type Prediction struct {
	// Probabilities has one for each class.
	Probabilities []float32
	// Attention has each token's weight, and sums to 1. It is a mean over
	// dimensions in standard attention, over attending words in self-interaction,
	// and nil if there is no attention.
	Attention []float32
}

// NewPredictor builds the graph without dropout or gradients.
func NewPredictor(shape Shape, weights nn.Weights, resources nn.Resources) (*Predictor, error) {
	g, err := newGraph(shape, weights, resources, Dropout{})
	if err != nil {
		return nil, err
	}
	return &Predictor{graph: g, kernels: resources.Kernels}, nil
}

// Predict answers one batch. An answer does not depend on the rest of the batch.
func (p *Predictor) Predict(examples []nn.Example) ([]Prediction, error) {
	g := p.graph
	if err := g.Run(examples); err != nil {
		return nil, err
	}
	logits := nn.Floats(g.logits.Value())
	attention := g.attention
	predictions := make([]Prediction, len(examples))
	for s, example := range examples {
		predictions[s].Probabilities = slices.Clone(logits[s*g.shape.Classes:][:g.shape.Classes])
		p.kernels.Softmax(predictions[s].Probabilities)
		if g.shape.Attention != None {
			predictions[s].Attention = slices.Clone(attention[:example.Len()])
		}
		attention = attention[example.Len():]
	}
	return predictions, nil
}
