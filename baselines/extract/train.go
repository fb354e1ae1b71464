package extract

import (
	"context"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/crf"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/svm"
)

// Complete is New for models that may be nil. It trains a missing one on the
// data of a relation task: crf for the mentions, and svm for the interactions.
func Complete(
	ctx context.Context, entities, relations *baselines.Trained, data model.Data, opts model.Options,
) (p *Pipeline, err error) {
	data.Task = model.GivenMentions(data.Task)
	if relations == nil {
		relations, err = baselines.Train(ctx, svm.New(), data, opts)
		if err != nil {
			return nil, err
		}
	}
	if entities == nil {
		entities, err = baselines.Train(ctx, crf.New(), data.MentionTask(), opts)
		if err != nil {
			return nil, err
		}
	}
	return New(entities, relations)
}
