package nn

import (
	"errors"
	"math"
	"slices"

	"gorgonia.org/gorgonia"
)

// ErrDiverged says that the loss or its gradient is no longer a number.
var ErrDiverged = errors.New("training diverged: lower the learning rate")

// A Learner changes a graph's weights in place. It serves one goroutine.
type Learner struct {
	graph *Graph
	// losses has a loss for each example, and shares says how much each counts.
	losses     *gorgonia.Node
	shares     []float32
	solver     *adam
	parameters []gorgonia.ValueGrad
}

// NewLearner has Gorgonia add the gradients of losses, which has one for each example, to the graph.
// Learning changes both the weights and the moments, which together are all its state.
func NewLearner(g *Graph, losses *gorgonia.Node, moments *Moments) (*Learner, error) {
	if g.err != nil {
		return nil, g.err
	}
	shares := make([]float32, g.MaxExamples())
	sharesNode := g.input("shares", shares)
	if _, err := gorgonia.Backpropagate(gorgonia.Nodes{losses}, gorgonia.Nodes{sharesNode}, g.parameters); err != nil {
		return nil, err
	}
	return &Learner{
		graph:      g,
		losses:     losses,
		shares:     shares,
		solver:     newAdam(g, moments),
		parameters: gorgonia.NodesToValueGrads(g.parameters),
	}, nil
}

// ClipAt sets the length to which a longer gradient is cut.
func (l *Learner) ClipAt(norm float64) { l.solver.maxNorm = norm }

// ScaleRate makes the named parameters learn so many times as fast as the others.
func (l *Learner) ScaleRate(factor float64, names ...string) {
	for i, node := range l.graph.parameters {
		if slices.Contains(names, node.Name()) {
			l.solver.rateFactors[i] = factor
		}
	}
}

// Learn takes one step on a batch, and returns the mean loss from before it.
// The seed decides the dropout.
func (l *Learner) Learn(examples []Example, rate float64, seed uint64) (float64, error) {
	loss, err := l.Differentiate(examples, seed)
	if err != nil {
		return 0, err
	}
	l.solver.rate = rate
	return loss, l.solver.Step(l.parameters)
}

// Differentiate returns the mean loss and leaves its gradient in Parameters. It changes no weight.
func (l *Learner) Differentiate(examples []Example, seed uint64) (float64, error) {
	l.graph.batch.seed = seed
	for i := range l.shares {
		l.shares[i] = 1 / float32(len(examples))
	}
	if err := l.graph.Run(examples); err != nil {
		return 0, err
	}
	var loss float64
	for _, x := range Floats(l.losses.Value())[:len(examples)] {
		loss += float64(x) / float64(len(examples))
	}
	if math.IsNaN(loss) {
		return 0, ErrDiverged
	}
	return loss, nil
}

// Parameters has the value and the gradient of each of the weights, for checking a network's layers.
func (l *Learner) Parameters() []gorgonia.ValueGrad { return l.parameters }
