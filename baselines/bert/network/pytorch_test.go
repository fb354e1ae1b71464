package network

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A reference is what scripts/bert_reference.py records.
type reference struct {
	Encoder string
	Windows []struct {
		Pieces, Kinds []int32
		Pairs         [][2]int
		Classes       []int
	}
	Encoded       []summary
	Probabilities [][]float32
	Loss          float64
	Gradients     map[string]summary
}

// A summary stands for a tensor. An error of some length in the tensor moves Product by about 0.3 times that.
type summary struct{ Length, Product float64 }

func noise(i int) float32 { return float32(float64(i*i%10007)/10007 - 0.5) }

func (want summary) check(t *testing.T, name string, tensor []float32, tolerance float64) {
	t.Helper()
	var got summary
	for i, x := range tensor {
		got.Length += float64(x) * float64(x)
		got.Product += float64(x) * float64(noise(i))
	}
	got.Length = math.Sqrt(got.Length)
	// The keys' bias has no gradient but for rounding.
	allowed := tolerance * (want.Length + 1e-3)
	if !(math.Abs(got.Length-want.Length) < allowed && math.Abs(got.Product-want.Product) < allowed) {
		t.Errorf("%s: got %+v, want %+v", name, got, want)
	}
}

func (r *reference) windows(shape Shape) []Window {
	windows := make([]Window, len(r.Windows))
	for i, source := range r.Windows {
		w := &windows[i]
		for position, piece := range source.Pieces {
			w.Text = append(w.Text, Token{Piece: piece, Kind: source.Kinds[position]})
		}
		for k, pair := range source.Pairs {
			first, second, next := pair[0], pair[1], w.Len()
			target := make([]float32, shape.Classes)
			target[source.Classes[k]] = 1
			ranges := []Range{{first, second + 1}, {next, next + 1}, {next + 1, next + 2}}
			w.Questions = append(w.Questions, Question{Ranges: ranges, Target: target})
			w.Markers = append(w.Markers, [2]Marker{{first, source.Kinds[first]}, {second, source.Kinds[second]}})
		}
	}
	return windows
}

// referenceWeights has the script's numbers where NewWeights draws its own.
func referenceWeights(shape Shape, encoder *pretrained.Encoder) nn.Weights {
	weights := must(shape.NewWeights(encoder.ReadWeights, rand.New(rand.NewPCG(1, 1))))
	for _, p := range weights {
		if !slices.Contains([]string{roleTable, kindTable, headHidden, headOutput}, p.Name) {
			continue
		}
		segment := slices.Clone(p.Data[:p.Cols])
		for i := range p.Data {
			p.Data[i] = noise(i) / 16
			if p.Name == roleTable {
				p.Data[i] += segment[i%p.Cols]
			}
		}
	}
	return weights
}

// realTrial returns the reference, and the network that it is of.
func realTrial(t *testing.T) (reference, Shape, nn.Weights) {
	if os.Getenv("DDIBOARD_TEST_HUB") == "" {
		t.Skip("set DDIBOARD_TEST_HUB=1 to let tests download from Hugging Face")
	}
	var want reference
	if err := json.Unmarshal(must(os.ReadFile("testdata/pytorch.json")), &want); err != nil {
		t.Fatal(err)
	}
	encoder := must(pretrained.Open(t.Context(), want.Encoder, pretrained.Options{}))
	shape := Shape{Encoder: encoder.Config, Kinds: 3, Ranges: 3, Classes: 5}
	return want, shape, referenceWeights(shape, encoder)
}

func TestOutputsAndGradientsMatchPyTorchOnRealWeights(t *testing.T) {
	want, shape, weights := realTrial(t)
	windows := want.windows(shape)
	resources := resourcesOf(kernel.Fastest(), 2)
	const tolerance = 1e-4

	p := must(NewPredictor(shape, weights, resources))
	for i, got := range must(p.Predict(windows)) {
		for class := range got {
			if !(math.Abs(float64(got[class]-want.Probabilities[i][class])) < tolerance) {
				t.Errorf("question %d: got %v, want %v", i, got, want.Probabilities[i])
			}
		}
	}
	encoded := kernel.View(nn.Floats(p.graph.encoded.Value()), len(want.Encoded), shape.Encoder.Hidden)
	for token, vector := range want.Encoded {
		vector.check(t, fmt.Sprint("token ", token), encoded.Row(token), tolerance)
	}

	l := must(NewLearner(shape, weights, nn.NewMoments(weights), resources, 0))
	if loss := l.loss(windows); !(math.Abs(loss-want.Loss) < tolerance) {
		t.Errorf("the loss is %v, want %v", loss, want.Loss)
	}
	own := map[string][]float32{}
	for i, gradient := range l.gradients() {
		own[weights[i].Name] = gradient
	}
	gradients := shape.byPretrainedName(own)
	for _, name := range []string{roleTable, kindTable, headHidden, headOutput} {
		gradients[name] = own[name]
	}
	if len(gradients) != len(want.Gradients) {
		t.Errorf("there are %d gradients, and PyTorch has %d", len(gradients), len(want.Gradients))
	}
	for name, gradient := range want.Gradients {
		gradient.check(t, name, gradients[name], tolerance)
	}
}

// A pretrained encoder has a few very large activations, which in int16 coarsen the steps of their rows.
func TestRoundedProductsKeepTheGradientsOnRealWeights(t *testing.T) {
	source, shape, weights := realTrial(t)
	// With this many tokens, the weights' own gradients are deep enough to be rounded too.
	windows := slices.Repeat(source.windows(shape), 5)
	moments := nn.NewMoments(weights)
	gradients := func(set *kernel.Set) [][]float32 {
		l := must(NewLearner(shape, weights, moments, resourcesOf(set, 2), 0))
		if loss := l.loss(windows); !(math.Abs(loss-source.Loss) < 1e-3) {
			t.Errorf("%s: the loss is %v, want %v", set.Name, loss, source.Loss)
		}
		return l.gradients()
	}
	exact := kernel.Fastest()
	// The int16 set is tested even where AVX-512 makes another one faster.
	for _, set := range kernel.Available() {
		if set.Precision == kernel.Float32 {
			continue
		}
		wanted := gradients(exact)
		for i, gap := range gradients(set) {
			exact.Axpy(gap, wanted[i], -1)
			share := math.Sqrt(float64(exact.Dot(gap, gap) / exact.Dot(wanted[i], wanted[i])))
			if !(share < 0.1) {
				t.Errorf("%s, %s: the gradient is off by %.3f of its length", set.Name, weights[i].Name, share)
			}
		}
	}
}
