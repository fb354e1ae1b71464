package nn

import (
	"fmt"
	"hash"
	"hash/fnv"
	"io"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// A Layer is the arithmetic of a fused op. Its tensors are flat, and it touches
// only the part that the batch fills.
type Layer interface {
	// Forward computes out from the inputs.
	Forward(b *Batch, out []float32, in [][]float32)
	// Backward sets the gradient of each input. It follows a Forward on the same batch.
	Backward(b *Batch, dIn [][]float32, dOut, out []float32, in [][]float32)
}

func vectorOf(data []float32) *tensor.Dense {
	return tensor.New(tensor.WithShape(len(data)), tensor.WithBacking(data))
}

// Floats is the data of a node's value or gradient, and not a copy.
func Floats(v gorgonia.Value) []float32 { return v.(*tensor.Dense).Float32s() }

// An op is a Gorgonia op that owns its result, so a step allocates no tensor.
type op struct {
	// name is unique in the graph, or Gorgonia would merge the nodes.
	name   string
	result *tensor.Dense
	in     [][]float32
	do     func(in [][]float32)
}

func newOp(name string, arity int, result []float32, do func(in [][]float32)) *op {
	return &op{name: name, result: vectorOf(result), in: make([][]float32, arity), do: do}
}

func (o *op) Arity() int           { return len(o.in) }
func (o *op) ReturnsPtr() bool     { return false }
func (o *op) CallsExtern() bool    { return false }
func (o *op) OverwritesInput() int { return -1 }
func (o *op) String() string       { return o.name }

func (o *op) Type() hm.Type {
	vector := gorgonia.TensorType{Dims: 1, Of: tensor.Float32}
	return hm.NewFnType(slices.Repeat([]hm.Type{vector}, o.Arity()+1)...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return o.result.Shape().Clone(), nil
}

func (o *op) WriteHash(h hash.Hash) { _, _ = io.WriteString(h, o.name) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Do(inputs ...gorgonia.Value) (_ gorgonia.Value, err error) {
	// The machine calls Do on a goroutine of its own, where a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", o.name, cause)
		}
	}()
	for i, input := range inputs {
		o.in[i] = Floats(input)
	}
	o.do(o.in)
	return o.result, nil
}

// A layerOp is a layer as an op that Gorgonia can differentiate.
type layerOp struct {
	*op
	layer Layer
	batch *Batch
}

func newLayerOp(name string, l Layer, b *Batch, arity, size int) layerOp {
	out := make([]float32, size)
	forward := newOp(name, arity, out, func(in [][]float32) { l.Forward(b, out, in) })
	return layerOp{op: forward, layer: l, batch: b}
}

func (o layerOp) DiffWRT(inputs int) []bool { return slices.Repeat([]bool{true}, inputs) }

// SymDiff makes one node that computes every gradient, as they share most of
// their work, and is the first of them. The others are nodes that wait for it.
func (o layerOp) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	n := len(inputs)
	dIn := make([][]float32, n)
	for i, input := range inputs {
		dIn[i] = make([]float32, input.Shape().TotalSize())
	}
	backward := newOp("∂"+o.name, n+2, dIn[0], func(in [][]float32) {
		out, dOut := in[n], in[n+1]
		o.layer.Backward(o.batch, dIn, dOut, out, in[:n])
	})
	first, err := gorgonia.ApplyOp(backward, append(slices.Clone(inputs), output, grad)...)
	if err != nil {
		return nil, err
	}
	grads := gorgonia.Nodes{first}
	for i := 1; i < n; i++ {
		wait := newOp(fmt.Sprint("∂", o.name, "/", i), 1, dIn[i], func([][]float32) {})
		node, err := gorgonia.ApplyOp(wait, first)
		if err != nil {
			return nil, err
		}
		grads = append(grads, node)
	}
	return grads, nil
}
