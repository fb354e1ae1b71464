// Package learn is what the baselines on sparse features share: it makes the
// examples, chooses the threshold by cross-validation over training documents,
// and turns a fitted classifier into a model. It knows no learning algorithm.
package learn

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A Classifier is stored with encoding/gob, so its fields are exported.
type Classifier interface {
	// Score fills a score for each class. scores[0] is how strongly the pair
	// is related at all, with 0 as even; the rest rank the types among themselves.
	Score(row feature.Row, scores []float64)
}

// A Baseline implements model.Baseline around one learning algorithm.
type Baseline[C Classifier] struct {
	Description model.Description
	// Fit may be given no examples, and classes without any. If ctx ends it may
	// return anything. Several run at once.
	Fit func(ctx context.Context, problem Problem) C
	// Folds is the number of folds that choose the threshold.
	Folds int
	// Filter is where the negative filter applies.
	Filter prep.Filter
}

// A Problem is what one classifier is fitted to.
type Problem struct {
	Examples         []Example
	Columns, Classes int
	Seed             uint64
	// Final marks the fit that becomes the model. The others only score held-out pairs.
	Final bool
}

// Describe implements model.Baseline.
func (b *Baseline[C]) Describe() model.Description { return b.Description }

// Flags implements model.Configurable.
func (b *Baseline[C]) Flags(flags *flag.FlagSet) { flags.Var(&b.Filter, "filter", prep.FilterUsage) }

// Memory is the cost of a Baseline's features, and of one fit.
func Memory() model.Cost { return model.Cost{Sentence: 2000, Pair: 1800} }

// Kinds are those of the tasks that a Baseline learns.
func Kinds() []corpus.Kind { return append(model.RelationKinds(), corpus.DocumentRelations) }

// A fitPlan fits a classifier on some examples and scores others.
type fitPlan struct{ trains, scores func(Example) bool }

// fitPlans are the folds of train, then train against dev, then the final fit on both.
func (b *Baseline[C]) fitPlans() []fitPlan {
	var fitPlans []fitPlan
	for fold := range b.Folds {
		fitPlans = append(fitPlans, fitPlan{
			trains: func(e Example) bool { return !e.Dev && e.Document%b.Folds != fold },
			scores: func(e Example) bool { return !e.Dev && e.Document%b.Folds == fold },
		})
	}
	return append(fitPlans,
		fitPlan{func(e Example) bool { return !e.Dev }, func(e Example) bool { return e.Dev }},
		fitPlan{func(Example) bool { return true }, func(Example) bool { return false }})
}

// fitBytes is about the most that one Fit takes. That is the forest's, which has a bit
// for each example and question, and like the others some numbers for each column and class.
func fitBytes(examples, columns, classes int) int64 {
	return 500*int64(examples) + int64(columns)*int64(4*classes+24)
}

// Train implements model.Baseline.
func (b *Baseline[C]) Train(
	ctx context.Context, data model.Data, opts model.Options,
) (model.Model, model.Report, error) {
	set, err := NewExamples(ctx, data, b.Filter, opts)
	if err != nil {
		return nil, model.Report{}, err
	}
	classes := len(model.Classes(data.Task))
	columns := len(set.vocabulary.Keys())
	m := &fitted[C]{task: data.Task, vocabulary: set.vocabulary}
	m.Keys = set.vocabulary.Keys()
	m.Filter = set.filter
	m.Parsed = opts.Parses != nil

	heldOut := make([][]float64, len(set.All))
	fitPlans := b.fitPlans()
	fitting := opts.Within(fitBytes(len(set.All), columns, classes))
	err = fitting.Each(ctx, "Cross-validating and fitting", len(fitPlans), func(t int) {
		problem := Problem{Columns: columns, Classes: classes, Seed: opts.Seed, Final: t == len(fitPlans)-1}
		problem.Examples = make([]Example, 0, len(set.All))
		for i, example := range set.All {
			if fitPlans[t].trains(example) {
				problem.Examples = set.appendTraining(problem.Examples, i)
			}
		}
		if !problem.Final && !slices.ContainsFunc(set.All, fitPlans[t].scores) {
			return
		}
		classifier := b.Fit(ctx, problem)
		if problem.Final {
			m.Classifier = classifier
		}
		for i, example := range set.All {
			if ctx.Err() == nil && fitPlans[t].scores(example) && example.Row != nil {
				heldOut[i] = make([]float64, classes)
				classifier.Score(example.Row, heldOut[i])
			}
		}
	})
	if err != nil {
		return nil, model.Report{}, err
	}
	set.discountWeakerPairs(heldOut)

	// Dev's own figure uses a threshold that only train chose.
	ofTrain, foldsF1 := set.tune(data.Train, heldOut)
	report := model.Report{DevF1: data.DevF1(set.answers(heldOut, ofTrain)[len(data.Train.Documents):])}
	final := ofTrain
	if len(data.Dev.Documents) > 0 {
		final, _ = set.tune(data.Whole(), heldOut)
	}
	m.Threshold = final.threshold
	m.Calibration = final.calibration
	m.Novelty = final.novelty
	parsed := "no"
	if m.Parsed {
		parsed = "yes"
	}
	report.Settings = []model.Setting{
		{Name: "Negative filter", Value: string(m.Filter)},
		{Name: "Dependency parses", Value: parsed},
		{Name: "Features", Value: strconv.Itoa(columns)},
		{Name: "Threshold", Value: fmt.Sprintf("%.3f", m.Threshold)},
		{Name: fmt.Sprintf("F1 over %d folds of train", b.Folds), Value: fmt.Sprintf("%.4f", foldsF1)},
	}
	return m, report, nil
}

// Load implements model.Baseline.
func (b *Baseline[C]) Load(task corpus.Task, state []byte) (model.Model, error) {
	m := &fitted[C]{task: task}
	if err := model.Unmarshal(state, &m.stored); err != nil {
		return nil, err
	}
	m.vocabulary = feature.NewVocabulary(m.Keys)
	return m, nil
}
