package network

import (
	"fmt"

	"gorgonia.org/gorgonia"

	"github.com/ddiboard/ddiboard/baselines/nn"
)

// Dropout is the share of values that learning zeroes: of the embeddings,
// between the LSTM layers, and before the classifier.
type Dropout struct{ Input, Between, Output float32 }

// A graph is the model's nodes, from the tables to the logits.
type graph struct {
	*nn.Graph
	shape  Shape
	logits *gorgonia.Node
	// attention receives a weight for each token of the batch.
	attention tokenWeights
}

func newGraph(shape Shape, weights nn.Weights, resources nn.Resources, drop Dropout) (*graph, error) {
	if err := shape.Check(weights); err != nil {
		return nil, err
	}
	g := &graph{Graph: nn.NewGraph(weights, shape.MaxLength, resources), shape: shape}
	g.attention = make(tokenWeights, g.MaxTokens())

	x := g.Embed(shape.Tables)
	x = g.addLSTMs(x, drop)
	x = g.addAttention(x)
	g.logits = g.addClassifier(x, drop.Output)
	return g, g.Err()
}

func (g *graph) addLSTMs(x *gorgonia.Node, drop Dropout) *gorgonia.Node {
	size := g.shape.inputSize()
	for i, share := range [lstmLayers]float32{drop.Input, drop.Between} {
		x = g.Dropout(x, nn.Dropout{Share: share, Size: size})
		layer := &bilstm{input: size, hidden: g.shape.Hidden, zeros: make([]float32, g.shape.Hidden)}
		forward := g.Parameter(lstmName(i, 0))
		reverse := g.Parameter(lstmName(i, 1))
		size = g.shape.stateSize()
		x = g.Apply(fmt.Sprint("bilstm", i), layer, g.MaxTokens()*size, x, forward, reverse)
	}
	return x
}

// addAttention gives a vector for each sentence, or in self-interaction for each token.
func (g *graph) addAttention(x *gorgonia.Node) *gorgonia.Node {
	size := g.shape.stateSize()
	perSentence := g.MaxExamples() * size
	perToken := g.MaxTokens() * size
	switch g.shape.Attention {
	case Standard:
		layer := &standardAttention{pooling: newPooling(size, g.attention)}
		return g.Apply("standard attention", layer, perSentence, x, g.Parameter("attention"))
	case Context:
		layer := &contextAttention{pooling: newPooling(size, g.attention)}
		return g.Apply("context attention", layer, perSentence, x, g.Parameter("attention"), g.Parameter("context"))
	case Self:
		x = g.Apply("dense", &nn.TanhDense{Size: size}, perToken, x, g.Parameter("attention"))
		layer := &selfAttention{size: size, attention: g.attention}
		return g.Apply("self-interaction", layer, perToken, x, g.Parameter("keys"))
	default:
		return g.Apply("last state", lastState{size}, perSentence, x)
	}
}

func (g *graph) addClassifier(x *gorgonia.Node, dropout float32) *gorgonia.Node {
	classes := g.shape.Classes
	size := g.shape.stateSize()
	layer := classifier{classes: classes, size: size, width: size}
	weights := g.Parameter("classifier")
	if g.shape.Attention == Self {
		layer.concatenate = true
		layer.width = g.shape.MaxLength * size
		byPosition := positionWeights{classes: classes, positions: g.shape.MaxLength, size: size}
		weights = g.Apply("position weights", byPosition, classes*layer.width, weights, g.Parameter("positions"))
	}
	x = g.Dropout(x, nn.Dropout{Share: dropout, Size: size, PerSentence: !layer.concatenate})
	return g.Apply("classify", layer, g.MaxExamples()*classes, x, weights, g.Parameter("bias"))
}

// NewLearner builds the network with dropout and a cross-entropy loss.
func NewLearner(
	shape Shape, weights nn.Weights, moments *nn.Moments, resources nn.Resources, drop Dropout,
) (*nn.Learner, error) {
	g, err := newGraph(shape, weights, resources, drop)
	if err != nil {
		return nil, err
	}
	if err := shape.Check(moments.Mean); err != nil {
		return nil, err
	}
	if err := shape.Check(moments.Square); err != nil {
		return nil, err
	}
	losses := g.Apply("cross-entropy", &nn.CrossEntropy{Classes: shape.Classes}, g.MaxExamples(), g.logits)
	return nn.NewLearner(g.Graph, losses, moments)
}
