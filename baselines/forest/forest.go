// Package forest is a random forest (Breiman 2001) on the most telling of the
// features of package feature, each read as present or absent.
package forest

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/learn"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// Chosen by cross-validation over the training documents of both years.
const (
	trees = 100
	// questions is how many features the trees may test. A question is whether a pair has one of them.
	questions = 2048
	// smallestSplit is the fewest pairs that a node divides.
	smallestSplit = 4
)

const about = "Grows 100 decision trees, each on a bootstrap sample of the training pairs. A node asks whether a " +
	"pair has one\n" +
	"feature: the best, by Gini impurity, of a random hand of 64. The features are those of `svm`, cut " +
	"down\n" +
	"to the 2,048 that say most about the label.\n\n" +
	"The trees' answers are averaged, and the threshold for a relation is chosen by two-fold " +
	"cross-validation over the training documents."

// New returns `forest`.
func New() model.Baseline {
	return &learn.Baseline[forest]{
		Description: model.Description{
			Name:    "forest",
			Summary: "A random forest on the most telling features of the svm",
			About:   about,
			Kinds:   learn.Kinds(),
			Memory:  learn.Memory(),
		},
		Fit: fit, Folds: 2, Filter: prep.FilterBoth,
	}
}

type forest struct {
	// Questions has, for each column, 1 + the number of its question, or 0.
	Questions []int32
	Trees     []tree
}

func fit(ctx context.Context, problem learn.Problem) forest {
	f := forest{Questions: make([]int32, problem.Columns)}
	chosen := selectColumns(problem)
	for question, column := range chosen {
		f.Questions[column] = int32(question + 1)
	}
	b := newTreeBuilder(problem, f.Questions, len(chosen))
	for t := 0; t < trees && ctx.Err() == nil; t++ {
		f.Trees = append(f.Trees, b.grow(rand.New(rand.NewPCG(problem.Seed, uint64(t)))))
	}
	return f
}

// selectColumns returns the columns that would make the best first question.
func selectColumns(problem learn.Problem) []int {
	classes := problem.Classes
	all := make([]float32, classes)
	with := make([]float32, problem.Columns*classes)
	for _, example := range problem.Examples {
		all[example.Class] += float32(example.Weight)
		for column := range example.Row.All() {
			with[int(column)*classes+example.Class] += float32(example.Weight)
		}
	}
	gains := make([]float32, problem.Columns)
	var columns []int
	for column := range gains {
		gains[column] = purity(all, with[column*classes:][:classes])
		if gains[column] > 0 {
			columns = append(columns, column)
		}
	}
	slices.SortFunc(columns, func(a, b int) int { return cmp.Or(cmp.Compare(gains[b], gains[a]), cmp.Compare(a, b)) })
	return columns[:min(questions, len(columns))]
}

func (f forest) Score(row feature.Row, scores []float64) {
	has := make([]bool, questions+1)
	for column := range row.All() {
		has[f.Questions[column]] = true
	}
	// Half a tree's vote for each side keeps the logarithms finite.
	scores[0] = 0.5
	for class := 1; class < len(scores); class++ {
		scores[class] = 0.5 / float64(len(scores)-1)
	}
	for _, t := range f.Trees {
		for class, share := range t.leaf(has[1:])[:len(scores)] {
			scores[class] += float64(share)
		}
	}
	none, interacts := scores[0], 0.0
	for class := 1; class < len(scores); class++ {
		interacts += scores[class]
		scores[class] = math.Log(scores[class])
	}
	scores[0] = math.Log(interacts / none)
}
