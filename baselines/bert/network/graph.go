package network

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A graph is the network's nodes, from the tables to the logits.
type graph struct {
	*nn.Graph
	batch *batch
	// encoded has the encoder's vector of each token, and logits has a row for each question.
	encoded, logits *gorgonia.Node
}

// newGraph builds a network for batches of Resources.Tokens tokens, or of one window that has more.
func newGraph(shape Shape, weights nn.Weights, resources nn.Resources, dropout float32, learns bool) (*graph, error) {
	if err := shape.Check(weights); err != nil {
		return nil, err
	}
	e := shape.Encoder
	longest := e.Positions + 2*MaxMarkerPairs
	resources.Tokens = max(resources.Tokens, longest)
	resources.Batch = resources.Tokens
	g := &graph{Graph: nn.NewGraph(weights, longest, resources), batch: &batch{}}
	size := g.MaxTokens() * e.Hidden

	x := g.Embed(shape.tables())
	sum := &embeddingSum{hidden: e.Hidden, norm: norm{epsilon: e.Epsilon}}
	x = g.Apply("sum", sum, size, x, g.Parameter(embeddingNorm))
	x = g.Dropout(x, nn.Dropout{Share: dropout, Size: e.Hidden})

	scratch := &gradients{}
	var attend *attention
	var feed *feedForward
	for layer := range e.Layers {
		// Only learning needs what a layer keeps, so in prediction one pair serves them all.
		if learns || layer == 0 {
			attend = &attention{config: e, batch: g.batch, scratch: scratch, residual: g.residual(shape, dropout)}
			feed = &feedForward{config: e, scratch: scratch, residual: g.residual(shape, dropout)}
		}
		parameter := func(name string) *gorgonia.Node { return g.Parameter(inLayer(layer, name)) }
		x = g.Apply(fmt.Sprint("attention", layer), attend, size,
			x, parameter(attentionIn), parameter(attentionOut), parameter(attentionNorm))
		x = g.Apply(fmt.Sprint("feed forward", layer), feed, size,
			x, parameter(widen), parameter(narrow), parameter(outputNorm))
	}
	g.encoded = x

	// A window has fewer questions than tokens.
	classify := &head{shape: shape, batch: g.batch, mask: g.NewMask(dropout)}
	g.logits = g.Apply("head", classify, g.MaxTokens()*shape.Classes,
		x, g.Parameter(headHidden), g.Parameter(headOutput))
	return g, g.Err()
}

func (g *graph) residual(shape Shape, dropout float32) residual {
	return residual{norm: norm{epsilon: shape.Encoder.Epsilon}, mask: g.NewMask(dropout)}
}

// load makes the windows the present batch. Each must have a question.
func (g *graph) load(windows []Window) []nn.Example {
	*g.batch = batch{windows: windows}
	examples := make([]nn.Example, len(windows))
	for i := range windows {
		examples[i] = windows[i].example()
		g.batch.questions += len(windows[i].Questions)
	}
	return examples
}

// A Learner fine-tunes weights in place. It serves one goroutine.
type Learner struct {
	graph   *graph
	learner *nn.Learner
}

const (
	// maxNorm is where BERT's authors clip the gradient.
	maxNorm = 1
	// newWeightsRate is how many times as fast the weights learn that start from nothing.
	newWeightsRate = 5
)

// NewLearner builds the network with dropout and a cross-entropy loss.
func NewLearner(
	shape Shape, weights nn.Weights, moments *nn.Moments, resources nn.Resources, dropout float32,
) (*Learner, error) {
	g, err := newGraph(shape, weights, resources, dropout, true)
	if err != nil {
		return nil, err
	}
	if err := shape.Check(moments.Mean); err != nil {
		return nil, err
	}
	if err := shape.Check(moments.Square); err != nil {
		return nil, err
	}
	losses := g.Apply("loss", &crossEntropy{classes: shape.Classes, batch: g.batch}, g.MaxExamples(), g.logits)
	learner, err := nn.NewLearner(g.Graph, losses, moments)
	if err != nil {
		return nil, err
	}
	learner.ClipAt(maxNorm)
	learner.ScaleRate(newWeightsRate, roleTable, kindTable, headHidden, headOutput)
	return &Learner{graph: g, learner: learner}, nil
}

// Learn takes one step, and returns the questions' mean loss from before it. The seed decides the dropout.
func (l *Learner) Learn(windows []Window, rate float64, seed uint64) (float64, error) {
	return l.learner.Learn(l.graph.load(windows), rate, seed)
}

// A Predictor applies weights, as they are at each call. It serves one goroutine.
type Predictor struct {
	graph   *graph
	classes int
	kernels *kernel.Set
}

// NewPredictor builds the network without dropout or gradients.
func NewPredictor(shape Shape, weights nn.Weights, resources nn.Resources) (*Predictor, error) {
	g, err := newGraph(shape, weights, resources, 0, false)
	if err != nil {
		return nil, err
	}
	return &Predictor{graph: g, classes: shape.Classes, kernels: resources.Kernels}, nil
}

// Predict gives each of the windows' questions, in order, the probability of each class.
func (p *Predictor) Predict(windows []Window) ([][]float32, error) {
	g := p.graph
	if err := g.Run(g.load(windows)); err != nil {
		return nil, err
	}
	logits := slices.Clone(nn.Floats(g.logits.Value())[:g.batch.questions*p.classes])
	rows := slices.Collect(slices.Chunk(logits, p.classes))
	for _, row := range rows {
		p.kernels.Softmax(row)
	}
	return rows, nil
}
