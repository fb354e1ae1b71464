package network

import (
	"fmt"
	"runtime"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// Resources are what a network runs on. Of them only the kernels affect its results.
type Resources struct {
	// Batch is the most examples in one call.
	Batch   int
	Threads int
	Kernels *kernel.Set
}

// Dropout is the share of values that learning zeroes: of the embeddings,
// between the LSTM layers, and before the classifier.
type Dropout struct{ Input, Between, Output float32 }

// A graph is the model's nodes, from the tables to the logits.
type graph struct {
	shape     Shape
	resources Resources
	batch     batch
	nodes     *gorgonia.ExprGraph
	// parameters has a node for each of the weights, which shares its data.
	parameters gorgonia.Nodes
	embed      *embed
	logits     *gorgonia.Node
	machine    gorgonia.VM
	// err is the first failure in building. After it, apply does nothing.
	err error
}

func newGraph(shape Shape, weights Weights, resources Resources, drop Dropout) (*graph, error) {
	if err := shape.Check(weights); err != nil {
		return nil, err
	}
	// Gorgonia takes a vector of one element for a scalar.
	resources.Batch = max(resources.Batch, 2)
	g := &graph{shape: shape, resources: resources, nodes: gorgonia.NewGraph(), embed: newEmbed(shape)}
	g.batch.crew, g.batch.attention = newCrew(resources.Kernels, resources.Threads), make([]float32, g.capacity())
	named := map[string]*gorgonia.Node{}
	for _, p := range weights {
		named[p.Name] = g.input(p.Name, p.Data)
		g.parameters = append(g.parameters, named[p.Name])
	}

	size, states := shape.inputSize(), 2*shape.Hidden
	x := g.apply("embed", g.embed, g.capacity()*size, g.parameters[:len(shape.Tables)]...)
	for i, share := range [lstmLayers]float32{drop.Input, drop.Between} {
		x = g.drop(x, dropout{share: share, size: size, stream: uint32(i)})
		lstm := &bilstm{input: size, hidden: shape.Hidden, zeros: make([]float32, shape.Hidden)}
		x = g.apply(fmt.Sprint("bilstm", i), lstm, g.capacity()*states, x, named[lstmName(i, 0)], named[lstmName(i, 1)])
		size = states
	}

	last := classifier{classes: shape.Classes, size: states, width: states}
	lastWeights, pooled := named["classifier"], resources.Batch*states
	switch shape.Attention {
	case None:
		x = g.apply("last state", lastState{states}, pooled, x)
	case Standard:
		x = g.apply("standard attention", &standardAttention{pool: newPool(states, g.capacity())}, pooled, x, named["attention"])
	case Context:
		x = g.apply("context attention", &contextAttention{pool: newPool(states, g.capacity())}, pooled, x, named["attention"], named["context"])
	case Self:
		x = g.apply("dense", &dense{size: states}, g.capacity()*states, x, named["attention"])
		x = g.apply("self-interaction", &selfAttention{size: states}, g.capacity()*states, x, named["keys"])
		last.width, last.concatenate = shape.MaxLength*states, true
		lastWeights = g.apply("spread", spread{shape.Classes, shape.MaxLength, states}, shape.Classes*last.width, lastWeights, named["positions"])
	}
	x = g.drop(x, dropout{share: drop.Output, size: states, perSentence: !last.concatenate, stream: lstmLayers})
	g.logits = g.apply("classify", last, resources.Batch*shape.Classes, x, lastWeights, named["bias"])
	return g, g.err
}

// capacity is the most tokens in a batch.
func (g *graph) capacity() int { return g.resources.Batch * g.shape.MaxLength }

func (g *graph) input(name string, data []float32) *gorgonia.Node {
	return gorgonia.NewVector(g.nodes, tensor.Float32, gorgonia.WithName(name), gorgonia.WithShape(len(data)), gorgonia.WithValue(vectorOf(data)))
}

func (g *graph) apply(name string, l layer, size int, inputs ...*gorgonia.Node) (node *gorgonia.Node) {
	if g.err == nil {
		node, g.err = gorgonia.ApplyOp(newLayerOp(name, l, &g.batch, len(inputs), size), inputs...)
	}
	return node
}

func (g *graph) drop(x *gorgonia.Node, d dropout) *gorgonia.Node {
	if d.share == 0 || g.err != nil {
		return x
	}
	return g.apply(fmt.Sprint("dropout", d.stream), d, x.Shape().TotalSize(), x)
}

// run computes every node for the examples. The first call compiles the graph.
func (g *graph) run(examples []Example) error {
	if err := g.batch.load(examples, g.shape, g.resources.Batch); err != nil {
		return err
	}
	if g.machine == nil {
		g.machine = gorgonia.NewTapeMachine(g.nodes)
		// Its finalizer serves only CUDA, and as the ops lead back to g, it would keep the graph for ever.
		runtime.SetFinalizer(g.machine, nil)
	}
	defer g.machine.Reset()
	return g.machine.RunAll()
}
