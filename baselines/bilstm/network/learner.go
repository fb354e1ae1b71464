package network

import (
	"errors"
	"math"

	"gorgonia.org/gorgonia"
)

// ErrDiverged says that the loss or its gradient is no longer a number.
var ErrDiverged = errors.New("training diverged: lower the learning rate")

// A Learner changes weights in place. It serves one goroutine.
type Learner struct {
	graph *graph
	// losses has a loss for each example, and shares says how much each counts.
	losses *gorgonia.Node
	shares []float32
	solver *adam
	model  []gorgonia.ValueGrad
}

// NewLearner builds the graph, and has Gorgonia add its gradients. Learning
// changes both the weights and the moments, which together are all its state.
func NewLearner(shape Shape, weights Weights, moments *Moments, resources Resources, drop Dropout) (*Learner, error) {
	g, err := newGraph(shape, weights, resources, drop)
	if err != nil {
		return nil, err
	}
	l := &Learner{graph: g, shares: make([]float32, g.resources.Batch), solver: &adam{Moments: moments, crew: g.batch.crew, embed: g.embed}}
	l.losses = g.apply("cross-entropy", &crossEntropy{classes: shape.Classes}, len(l.shares), g.logits)
	if err := errors.Join(g.err, shape.Check(moments.Mean), shape.Check(moments.Square)); err != nil {
		return nil, err
	}
	_, err = gorgonia.Backpropagate(gorgonia.Nodes{l.losses}, gorgonia.Nodes{g.input("shares", l.shares)}, g.parameters)
	l.model = gorgonia.NodesToValueGrads(g.parameters)
	return l, err
}

// Learn takes one step on a batch, and returns the mean loss from before it.
// The seed decides the dropout.
func (l *Learner) Learn(examples []Example, rate float64, seed uint64) (float64, error) {
	loss, err := l.differentiate(examples, seed)
	if err != nil {
		return 0, err
	}
	l.solver.rate = rate
	return loss, l.solver.Step(l.model)
}

// differentiate leaves the gradient of the mean loss in the parameters' nodes.
func (l *Learner) differentiate(examples []Example, seed uint64) (loss float64, err error) {
	l.graph.batch.seed = seed
	for i := range l.shares {
		l.shares[i] = 1 / float32(len(examples))
	}
	if err := l.graph.run(examples); err != nil {
		return 0, err
	}
	for _, x := range floats(l.losses.Value())[:len(examples)] {
		loss += float64(x) / float64(len(examples))
	}
	if math.IsNaN(loss) {
		return 0, ErrDiverged
	}
	return loss, nil
}
