// Package nn is what neural networks share: a Gorgonia graph of fused ops, the
// common layers, the Adam solver, a worker pool, and the stored form of weights.
// It knows no particular network, and nothing of text, corpora or epochs.
//
// A network is built by applying Layers to a Graph's nodes. Running the graph
// predicts, and a Learner trains it.
package nn

import (
	"cmp"
	"fmt"
	"runtime"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// Resources are what a network runs on. Of them only the kernels affect its results.
type Resources struct {
	// Batch is the most examples in one call.
	Batch int
	// Tokens is the most tokens in one call. Zero allows every example to be of the greatest length.
	Tokens  int
	Threads int
	Kernels *kernel.Set
}

// A Graph is a network's nodes. Every tensor in it is a flat vector, sized for
// the largest batch. It serves one goroutine.
type Graph struct {
	batch     Batch
	batchSize int
	maxLength int
	maxTokens int
	nodes     *gorgonia.ExprGraph
	// parameters has a node for each of the weights, which shares its data.
	parameters gorgonia.Nodes
	embedding  *embedding
	dropouts   uint32
	machine    gorgonia.VM
	err        error
}

// NewGraph starts a graph on the weights, for examples of up to maxLength tokens.
func NewGraph(weights Weights, maxLength int, resources Resources) *Graph {
	g := &Graph{
		batch: Batch{Pool: NewPool(resources.Kernels, resources.Threads)},
		// Gorgonia takes a vector of one element for a scalar.
		batchSize: max(resources.Batch, 2),
		maxLength: maxLength,
		nodes:     gorgonia.NewGraph(),
		embedding: &embedding{},
	}
	g.maxTokens = cmp.Or(resources.Tokens, g.batchSize*maxLength)
	for _, p := range weights {
		g.parameters = append(g.parameters, g.input(p.Name, p.Data))
	}
	return g
}

// MaxExamples is the most examples in a batch.
func (g *Graph) MaxExamples() int { return g.batchSize }

// MaxTokens is the most tokens in a batch.
func (g *Graph) MaxTokens() int { return g.maxTokens }

// Err is the first failure in building the graph. After it, the methods that return a node return nil.
func (g *Graph) Err() error { return g.err }

func (g *Graph) input(name string, data []float32) *gorgonia.Node {
	return gorgonia.NewVector(g.nodes, tensor.Float32,
		gorgonia.WithName(name), gorgonia.WithShape(len(data)), gorgonia.WithValue(vectorOf(data)))
}

// Parameter returns the node of the weights that have this name.
func (g *Graph) Parameter(name string) *gorgonia.Node {
	if g.err != nil {
		return nil
	}
	for _, node := range g.parameters {
		if node.Name() == name {
			return node
		}
	}
	g.err = fmt.Errorf("the network has no weights called %q", name)
	return nil
}

// Apply adds a layer whose output has size floats. The name must be unique in the graph.
func (g *Graph) Apply(name string, layer Layer, size int, inputs ...*gorgonia.Node) *gorgonia.Node {
	if g.err != nil {
		return nil
	}
	var node *gorgonia.Node
	node, g.err = gorgonia.ApplyOp(newLayerOp(name, layer, &g.batch, len(inputs), size), inputs...)
	return node
}

// Run computes every node for the examples. The first call compiles the graph.
func (g *Graph) Run(examples []Example) error {
	if err := g.batch.load(examples, g.batchSize, g.maxLength); err != nil {
		return err
	}
	if g.batch.Tokens() > g.maxTokens {
		return fmt.Errorf("a batch has up to %d tokens, not %d", g.maxTokens, g.batch.Tokens())
	}
	if g.machine == nil {
		g.machine = gorgonia.NewTapeMachine(g.nodes)
		// Its finalizer serves only CUDA, and as the ops lead back to g, it would keep the graph for ever.
		runtime.SetFinalizer(g.machine, nil)
	}
	defer g.machine.Reset()
	return g.machine.RunAll()
}
