package network

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Its sizes fill no tile, and its widest layer is cut among threads.
var smallShape = Shape{
	Encoder: pretrained.Config{
		Layers: 2, Hidden: 22, Heads: 2, Intermediate: 110, Positions: 40, Vocabulary: 30, Epsilon: 1e-12,
	},
	Kinds: 3, Ranges: 3, Classes: 4,
}

func randomWeights(shape Shape, r *rand.Rand, deviation float64) nn.Weights {
	weights := shape.layout()
	for i, p := range weights {
		weights[i].Data = make([]float32, p.Rows*p.Cols)
		for k := range weights[i].Data {
			weights[i].Data[k] = float32(deviation * r.NormFloat64())
		}
		if strings.HasSuffix(p.Name, "norm") {
			for k := range p.Cols {
				weights[i].Data[k]++
			}
		}
	}
	return weights
}

func randomWindow(shape Shape, r *rand.Rand, length, pairs int) Window {
	var w Window
	kind := func() int32 { return r.Int32N(int32(shape.Kinds)) }
	for range length {
		w.Text = append(w.Text, Token{Piece: r.Int32N(int32(shape.Encoder.Vocabulary)), Kind: kind()})
	}
	for range pairs {
		first := r.IntN(length)
		second := first + r.IntN(length-first)
		target := make([]float32, shape.Classes)
		target[r.IntN(shape.Classes)] += 0.75
		target[r.IntN(shape.Classes)] += 0.25
		next := w.Len()
		ranges := []Range{{first, second + 1}, {next, next + 1}, {next + 1, next + 2}}
		w.Questions = append(w.Questions, Question{Ranges: ranges, Target: target})
		w.Markers = append(w.Markers, [2]Marker{{first, kind()}, {second, kind()}})
	}
	return w
}

func smallTrial() (nn.Weights, []Window) {
	r := rand.New(rand.NewPCG(1, 2))
	windows := []Window{
		randomWindow(smallShape, r, 9, 3), randomWindow(smallShape, r, 2, 1), randomWindow(smallShape, r, 40, 5),
	}
	return randomWeights(smallShape, r, 0.25), windows
}

func resourcesOf(set *kernel.Set, threads int) nn.Resources {
	return nn.Resources{Threads: threads, Kernels: set}
}

func (l *Learner) loss(windows []Window) float64 {
	return must(l.learner.Differentiate(l.graph.load(windows), 7))
}

func (l *Learner) gradients() (all [][]float32) {
	for _, p := range l.learner.Parameters() {
		all = append(all, slices.Clone(nn.Floats(must(p.Grad()))))
	}
	return all
}

// Dropout is on, so that the backward pass must find the same masks.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for _, set := range kernel.Available() {
		if set.Precision != kernel.Float32 {
			continue // it rounds away a small step
		}
		weights, windows := smallTrial()
		l := must(NewLearner(smallShape, weights, nn.NewMoments(weights), resourcesOf(set, 3), 0.2))
		l.loss(windows)
		for i, gradient := range l.gradients() {
			// Along the gradient, the loss rises by its length.
			length := math.Sqrt(float64(set.Dot(gradient, gradient)))
			const step = 0.01
			move := func(by float64) { set.Axpy(weights[i].Data, gradient, float32(by/length)) }
			move(step)
			above := l.loss(windows)
			move(-2 * step)
			below := l.loss(windows)
			move(step)
			if slope := (above - below) / (2 * step); !(math.Abs(slope-length) < 0.01*length) {
				t.Errorf("%s, %s: the loss rises by %v, and the gradient says %v",
					set.Name, weights[i].Name, slope, length)
			}
		}
	}
}

func TestAnAnswerDoesNotDependOnWhatElseIsAsked(t *testing.T) {
	weights, windows := smallTrial()
	p := must(NewPredictor(smallShape, weights, resourcesOf(kernel.Fastest(), 2)))
	together := must(p.Predict(windows))
	last := windows[2]
	text := len(last.Text)
	ranges := []Range{last.Questions[4].Ranges[0], {text, text + 1}, {text + 1, text + 2}}
	alone := Window{Text: last.Text, Markers: last.Markers[4:], Questions: []Question{{Ranges: ranges}}}
	if got, want := must(p.Predict([]Window{alone}))[0], together[len(together)-1]; !slices.Equal(got, want) {
		t.Errorf("alone %v, with others %v", got, want)
	}
}

func TestLearningLowersTheLossAlikeOnAnyThreads(t *testing.T) {
	learn := func(threads int) nn.Weights {
		weights, windows := smallTrial()
		resources := resourcesOf(kernel.Fastest(kernel.Bfloat16, kernel.Int16), threads)
		l := must(NewLearner(smallShape, weights, nn.NewMoments(weights), resources, 0.1))
		before := l.loss(windows)
		for step := range uint64(30) {
			must(l.Learn(windows, 0.003, step))
		}
		if after := l.loss(windows); after > before/2 {
			t.Errorf("the loss went from %v to %v", before, after)
		}
		return weights
	}
	one := learn(1)
	for _, threads := range []int{2, 7} {
		if !reflect.DeepEqual(one, learn(threads)) {
			t.Errorf("%d threads give other weights than one", threads)
		}
	}
}
