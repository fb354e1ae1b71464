package extract

import (
	"context"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/crf"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/svm"
	"github.com/ddiboard/ddiboard/corpus"
)

// MentionData is the entities task on the documents of a relation task.
func MentionData(data model.Data) model.Data {
	types := map[string]bool{}
	for _, doc := range data.Whole().Documents {
		for _, mention := range doc.Mentions {
			types[mention.Type] = true
		}
	}
	data.Task.Kind = corpus.Entities
	data.Task.Types = slices.Sorted(maps.Keys(types))
	return data
}

// Complete is New for models that may be nil. It trains a missing one on the
// data of a relation task: crf for the mentions, and svm for the interactions.
func Complete(
	ctx context.Context, entities, relations *baselines.Trained, data model.Data, opts model.Options,
) (p *Pipeline, err error) {
	if relations == nil {
		relations, err = baselines.Train(ctx, svm.New(), data, opts)
		if err != nil {
			return nil, err
		}
	}
	if entities == nil {
		entities, err = baselines.Train(ctx, crf.New(), MentionData(data), opts)
		if err != nil {
			return nil, err
		}
	}
	return New(entities, relations)
}
