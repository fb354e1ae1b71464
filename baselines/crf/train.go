package crf

import (
	"math"
	"math/rand/v2"
	"slices"
)

// An example is a sentence: the features and the gold tag of each token.
type example struct {
	features []packedColumns
	tags     []int
}

// A trainer raises the likelihood of the gold tags by AdaGrad (Duchi et al.
// 2011), a sentence at a time. Dropping features at random keeps it from
// leaning on the few that name a word outright.
type trainer struct {
	*lattice
	random *rand.Rand
	// The summed squares of each weight's gradients.
	featureSquares, transitionSquares []float32
	kept                              [][]int32
	byOutput, byTransition            []float32
}

func newTrainer(types, features int, seed uint64) *trainer {
	w := &weights{Types: types}
	w.Features, w.Transitions = make([]float32, features*w.width()), make([]float32, w.tags()*w.tags())
	return &trainer{
		lattice: newLattice(w), random: rand.New(rand.NewPCG(seed, 0)),
		featureSquares: make([]float32, len(w.Features)), transitionSquares: make([]float32, len(w.Transitions)),
		byOutput: make([]float32, w.width()), byTransition: make([]float32, len(w.Transitions)),
	}
}

func (t *trainer) step(e example, rate float32) {
	for len(t.kept) < len(e.tags) {
		t.kept = append(t.kept, nil)
	}
	kept := t.kept[:len(e.tags)]
	for i, features := range e.features {
		kept[i] = t.dropOut(features, kept[i])
	}
	t.run(kept, 1/(1-dropout))

	width := t.width()
	for i, gold := range e.tags {
		// Most tokens are plainly outside, and have nothing to teach.
		if t.marginal(i, gold) > 0.999 {
			continue
		}
		t.outputGradient(i, gold)
		for _, feature := range kept[i] {
			at := int(feature) * width
			ascend(t.Features[at:at+width], t.featureSquares[at:at+width], t.byOutput, rate)
		}
	}
	t.transitionGradient(e.tags)
	ascend(t.Transitions, t.transitionSquares, t.byTransition, rate)
	t.refresh()
}

// dropOut returns the features that are kept, in buffer if that is large enough.
func (t *trainer) dropOut(features packedColumns, buffer []int32) []int32 {
	kept := slices.Grow(buffer[:0], len(features))[:len(features)]
	n := 0
	for feature := range features.all() {
		// Writing each one lets the compiler do without a branch, which no processor could predict.
		kept[n] = feature
		step := 0
		if t.random.Float64() >= dropout {
			step = 1
		}
		n += step
	}
	return kept[:n]
}

// outputGradient fills byOutput for token i: gold less expected, for each place and type.
func (t *trainer) outputGradient(i, gold int) {
	clear(t.byOutput)
	for tag := 1; tag < t.tags(); tag++ {
		gradient := -float32(t.marginal(i, tag))
		if tag == gold {
			gradient++
		}
		kind, place := splitTag(tag)
		t.byOutput[place] += gradient
		t.byOutput[places+kind] += gradient
	}
}

// transitionGradient fills byTransition for the sentence: gold less expected.
func (t *trainer) transitionGradient(gold []int) {
	clear(t.byTransition)
	from := outside
	for _, to := range gold {
		t.byTransition[from*t.tags()+to]++
		from = to
	}
	t.byTransition[from*t.tags()+outside]++
	for row := 1; row < t.rows; row++ {
		alpha := t.alpha[row-1]
		emissions := t.emissions[row]
		beta := t.beta[row]
		for _, e := range t.edges {
			t.byTransition[e.index] -= float32(alpha[e.from] * t.factors[e.index] * emissions[e.to] * beta[e.to])
		}
	}
}

func ascend(weights, squares, gradients []float32, rate float32) {
	for k, gradient := range gradients {
		squares[k] += gradient * gradient
		weights[k] += rate * gradient / float32(math.Sqrt(float64(squares[k]+damping)))
	}
}
