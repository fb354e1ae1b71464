package model

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
)

// DevF1 is the ranking measure of answers to the dev split, or nil if that has no documents.
func (d Data) DevF1(answers corpus.Answers) *float64 {
	if len(d.Dev.Documents) == 0 {
		return nil
	}
	right, total := 0, 0
	for i, gold := range d.Dev.Gold(d.Task.Kind).Labels {
		if gold != corpus.None {
			total++
		}
		if answers.Labels[i] != corpus.None {
			total++
			if answers.Labels[i] == gold {
				right++
			}
		}
	}
	return new(2 * float64(right) / float64(max(total, 1)))
}

// FitTwice is the training of a baseline that tunes nothing. It fits on train
// alone for the report's dev figure, and then on train and dev for the model.
func FitTwice(ctx context.Context, data Data, opts Options, fit func(*corpus.Split) (Model, error)) (Model, Report, error) {
	var report Report
	if len(data.Dev.Documents) > 0 {
		m, err := fit(data.Train)
		if err != nil {
			return nil, report, err
		}
		answers, err := m.Predict(ctx, data.Dev.Blind(data.Task.Kind), opts)
		if err != nil {
			return nil, report, err
		}
		report.DevF1 = data.DevF1(answers)
	}
	m, err := fit(data.Whole())
	return m, report, err
}
