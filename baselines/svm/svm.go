// Package svm is a linear support vector machine on the features of package
// feature: one machine finds the relations, and one for each type sorts them.
package svm

import (
	"context"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/learn"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// Chosen by cross-validation over the training documents of both years.
const (
	cost = 1.5
	// typeShare is how much a clear type speaks for there being an interaction at all.
	typeShare = 0.2
	// priorPairs is how many imagined average pairs temper a feature's log-count ratio.
	priorPairs = 5
)

const about = "Each pair becomes a few hundred features. The two mentions are blinded, and every list of mentions " +
	"is folded into one word. Then come the n-grams before, between and after the pair, as in the shallow " +
	"linguistic kernel; the same over classes of cue words such as *increase* and *caution*; the words around " +
	"each mention; and whether one names what its document is about. With dependency parses, the path between " +
	"the two joins them.\n\n" +
	"One linear machine (squared hinge loss, dual coordinate descent) decides whether the pair is related, " +
	"with each feature scaled by how unevenly it falls on the two sides. A machine for each type, and for each " +
	"direction where that is open, then sorts the relations. " +
	"The threshold is chosen by three-fold cross-validation over the training documents.\n\n" +
	"Two concepts are related as the best pair of their mentions is. If the task gives no mentions, " +
	"`dictionary` finds them first."

// New returns `svm`.
func New() model.Baseline {
	return &learn.Baseline[linearModels]{
		Description: model.Description{
			Name:    "svm",
			Summary: "A linear support vector machine on n-grams, cue words and lists",
			About:   about,
			Kinds:   learn.Kinds(),
			Memory:  learn.Memory(),
		},
		Fit: fit, Folds: 3, Filter: prep.FilterBoth,
	}
}

type linearModels struct {
	Detector []float32
	// Types is empty if the task has only one.
	Types [][]float32
}

func fit(ctx context.Context, problem learn.Problem) linearModels {
	interacts := func(e learn.Example) bool { return e.Class != 0 }
	m := linearModels{Detector: solve(ctx, problem, interacts, logCountRatios(problem))}
	if problem.Classes > 2 {
		isOther := func(e learn.Example) bool { return e.Class == 0 }
		problem.Examples = slices.DeleteFunc(slices.Clone(problem.Examples), isOther)
		unscaled := slices.Repeat([]float32{1}, problem.Columns)
		for class := 1; class < problem.Classes; class++ {
			hasType := func(e learn.Example) bool { return e.Class == class }
			m.Types = append(m.Types, solve(ctx, problem, hasType, unscaled))
		}
	}
	return m
}

// logCountRatios says how unevenly each feature falls on interactions and other
// pairs. Scaling by its root softens the NBSVM of Wang and Manning (2012).
func logCountRatios(problem learn.Problem) []float32 {
	counts := make([][2]float32, problem.Columns)
	totals := [2]float64{1, 1}
	for _, example := range problem.Examples {
		side := min(example.Class, 1)
		totals[side] += example.Weight
		for column := range example.Row.All() {
			counts[column][side] += float32(example.Weight)
		}
	}
	prior := priorPairs / (totals[0] + totals[1])
	ratios := make([]float32, problem.Columns)
	for column, count := range counts {
		inInteractions := float64(count[1])/totals[1] + prior
		inOthers := float64(count[0])/totals[0] + prior
		ratios[column] = float32(math.Abs(math.Log(inInteractions / inOthers)))
	}
	return ratios
}

func (m linearModels) Score(row feature.Row, scores []float64) {
	clear(scores)
	for t, weights := range m.Types {
		scores[1+t] = float64(row.Dot(weights))
	}
	scores[0] = float64(row.Dot(m.Detector)) + typeShare*slices.Max(scores[1:])
}
