package network

import "slices"

// A Predictor applies weights, as they are at each call. It serves one goroutine.
type Predictor struct{ graph *graph }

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
func NewPredictor(shape Shape, weights Weights, resources Resources) (*Predictor, error) {
	g, err := newGraph(shape, weights, resources, Dropout{})
	return &Predictor{g}, err
}

// Predict answers one batch. An answer does not depend on the rest of the batch.
func (p *Predictor) Predict(examples []Example) ([]Prediction, error) {
	g := p.graph
	if err := g.run(examples); err != nil {
		return nil, err
	}
	logits, predictions := floats(g.logits.Value()), make([]Prediction, len(examples))
	for s := range predictions {
		predictions[s].Probabilities = slices.Clone(logits[s*g.shape.Classes:][:g.shape.Classes])
		g.resources.Kernels.Softmax(predictions[s].Probabilities)
		if g.shape.Attention != None {
			predictions[s].Attention = slices.Clone(g.batch.attention[g.batch.starts[s]:g.batch.starts[s+1]])
		}
	}
	return predictions, nil
}
