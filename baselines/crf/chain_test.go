package crf

import (
	"math"
	"slices"
	"testing"
)

// small is a chain of two types with random weights, and a sentence of four tokens.
func small() (*trainer, [][]int32) {
	t := newTrainer(2, 4, 1)
	for _, weights := range [][]float32{t.Features, t.Transitions} {
		for i := range weights {
			weights[i] = float32(t.random.NormFloat64())
		}
	}
	t.refresh()
	return t, [][]int32{{0, 1}, {2}, {}, {1, 3}}
}

// enumerate is the plain version of the lattice: the probability that the tags satisfy holds.
func enumerate(w *weights, tokens [][]int32, holds func(tags []int) bool) float64 {
	var part, whole float64
	var extend func(tags []int, from int, score float64)
	extend = func(tags []int, from int, score float64) {
		for tag := range w.tags() {
			if !mayFollow(from, tag) {
				continue
			}
			next := score + float64(w.Transitions[from*w.tags()+tag])
			if len(tags) < len(tokens) {
				for _, feature := range tokens[len(tags)] {
					if kind, place := splitTag(tag); tag != outside {
						row := w.Features[int(feature)*w.width():]
						next += float64(row[place]) + float64(row[places+kind])
					}
				}
				extend(append(tags, tag), tag, next)
			} else if tag == outside {
				whole += math.Exp(next)
				if holds(tags) {
					part += math.Exp(next)
				}
			}
		}
	}
	extend(nil, outside, 0)
	return part / whole
}

func TestMentionProbabilitiesEqualThoseOfEnumeration(t *testing.T) {
	c, tokens := small()
	c.run(slices.Repeat(tokens, 2), 1) // a longer sentence must leave nothing behind
	c.run(tokens, 1)
	visited := 0
	c.mentions(0, func(first, final, kind int, got float64) {
		visited++
		want := enumerate(c.weights, tokens, func(tags []int) bool {
			if first == final {
				return tags[first] == tagOf(kind, unit)
			}
			notInside := func(tag int) bool { return tag != tagOf(kind, inside) }
			return tags[first] == tagOf(kind, begin) && tags[final] == tagOf(kind, last) &&
				!slices.ContainsFunc(tags[first+1:final], notInside)
		})
		if math.Abs(got-want) > 1e-6 {
			t.Errorf("tokens %d to %d as type %d: got %v, want %v", first, final, kind, got, want)
		}
	})
	if visited != 20 {
		t.Errorf("it visited %d mentions, want ten ranges of each type", visited)
	}
}

func TestGradientsEqualFiniteDifferences(t *testing.T) {
	c, tokens := small()
	gold := []int{tagOf(1, begin), tagOf(1, last), outside, tagOf(0, unit)}
	c.run(tokens, 1)
	c.outputGradient(1, gold[1]) // token 1 alone has feature 2
	c.transitionGradient(gold)
	check := func(weights, gradients []float32) {
		for i, got := range gradients {
			const step = 0.01
			at := func(weight float32) float64 {
				weights[i] = weight
				return math.Log(enumerate(c.weights, tokens, func(tags []int) bool { return slices.Equal(tags, gold) }))
			}
			was := weights[i]
			want := (at(was+step) - at(was-step)) / (2 * step)
			weights[i] = was
			if math.Abs(float64(got)-want) > 1e-3 {
				t.Errorf("gradient %d of %d is %v, want %v", i, len(gradients), got, want)
			}
		}
	}
	check(c.Features[2*c.width():], c.byOutput)
	check(c.Transitions, c.byTransition)
}

func TestALongSentenceWithHugeScoresStaysFinite(t *testing.T) {
	c, tokens := small()
	c.run(slices.Repeat(tokens, 2000), 1000)
	for _, i := range []int{0, 4001, 7999} {
		sum := 0.0
		for tag := range c.tags() {
			sum += c.marginal(i, tag)
		}
		if !(math.Abs(sum-1) < 1e-6) {
			t.Errorf("the marginals of token %d sum to %v", i, sum)
		}
	}
}
