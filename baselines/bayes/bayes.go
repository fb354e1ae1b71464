// Package bayes is multinomial naive Bayes on the features of package feature.
package bayes

import (
	"context"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/learn"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// smoothing is added to every count. A feature counts as its value in the row, which is about 0.06.
const smoothing = 0.005

const about = "Counts how often each feature occurs with each label, and multiplies the odds as if the features " +
	"were independent.\n" +
	"The features are those of `svm`: n-grams, cue words and lists.\n\n" +
	"They are far from independent, so the odds come out too sure. The threshold for a relation is " +
	"therefore\n" +
	"chosen by three-fold cross-validation over the training documents."

// New returns `naive-bayes`.
func New() model.Baseline {
	return &learn.Baseline[likelihoods]{
		Description: model.Description{
			Name:    "naive-bayes",
			Summary: "Multinomial naive Bayes on the features of the svm",
			About:   about,
			Kinds:   learn.Kinds(),
			Memory:  learn.Memory(),
		},
		Fit: fit, Folds: 3, Filter: prep.FilterBoth,
	}
}

// likelihoods are logarithms, with an item for each class.
type likelihoods struct {
	Priors  []float64
	Columns [][]float32
}

func fit(_ context.Context, problem learn.Problem) likelihoods {
	l := likelihoods{make([]float64, problem.Classes), make([][]float32, problem.Classes)}
	for class := range l.Columns {
		l.Columns[class] = make([]float32, problem.Columns)
	}
	totals := make([]float64, problem.Classes)
	seen := make([]bool, problem.Columns)
	for _, example := range problem.Examples {
		l.Priors[example.Class] += example.Weight
		for column, value := range example.Row.All() {
			count := example.Weight * float64(value)
			l.Columns[example.Class][column] += float32(count)
			totals[example.Class] += count
			seen[column] = true
		}
	}
	for class, counts := range l.Columns {
		l.Priors[class] = math.Log(l.Priors[class] + smoothing)
		total := totals[class] + smoothing*float64(problem.Columns)
		for column, count := range counts {
			// A feature of held-out pairs alone must favour no class, as one outside the vocabulary does.
			if seen[column] {
				counts[column] = float32(math.Log((float64(count) + smoothing) / total))
			}
		}
	}
	return l
}

func (l likelihoods) Score(row feature.Row, scores []float64) {
	for class, columns := range l.Columns {
		scores[class] = l.Priors[class] + float64(row.Dot(columns))
	}
	scores[0] = slices.Max(scores[1:]) - scores[0]
}
