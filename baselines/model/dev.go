package model

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// DevF1 is the ranking measure of answers to the dev split, or nil if that has no documents.
func (d Data) DevF1(answers corpus.Answers) *float64 {
	if len(d.Dev.Documents) == 0 {
		return nil
	}
	return new(scoring.NewScorer(d.Task, d.Dev).Count(answers).Ranking().F1)
}

// WithoutDev is the data for a run on dev. Every tenth document of train takes
// dev's place, for the baselines that need one to know when to stop.
func (d Data) WithoutDev() Data {
	aside := func(document int) bool { return document%10 == 9 }
	kept := func(document int) bool { return !aside(document) }
	return Data{Task: d.Task, Train: d.Train.Select(corpus.Train, kept), Dev: d.Train.Select(corpus.Dev, aside)}
}

// FitTwice is the training of a baseline that tunes nothing. It fits on train
// alone for the report's dev figure, and then on train and dev for the model.
func FitTwice(
	ctx context.Context, data Data, opts Options, fit func(*corpus.Split) (Model, error),
) (Model, Report, error) {
	var report Report
	if len(data.Dev.Documents) > 0 {
		m, err := fit(data.Train)
		if err != nil {
			return nil, report, err
		}
		answers, err := m.Predict(ctx, data.Dev.Blind(data.Task), opts)
		if err != nil {
			return nil, report, err
		}
		report.DevF1 = data.DevF1(answers)
	}
	m, err := fit(data.Whole())
	return m, report, err
}
