// Package majority holds the two baselines that give every pair the same label.
// They read no text, and are the shortest examples of model.Baseline.
package majority

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Baseline answers with the commonest label of the training data.
type Baseline struct {
	// Interacting leaves "no interaction" out of the count.
	Interacting bool
}

// New returns `majority`.
func New() *Baseline { return &Baseline{} }

// Cooccurrence returns `cooccurrence`, for which every pair interacts.
func Cooccurrence() *Baseline { return &Baseline{Interacting: true} }

// Describe implements model.Baseline.
func (b *Baseline) Describe() model.Description {
	if b.Interacting {
		return model.Description{
			Name:    "cooccurrence",
			Summary: "Any two drugs in one sentence interact",
			About: "Says that every candidate pair interacts, with the commonest type of the training data " +
				"where the task has types.\n\n" +
				"It detects every interaction, and its precision is the share of pairs that interact. A " +
				"system below it has learned nothing from the text.",
			Kinds: model.RelationKinds(),
		}
	}
	return model.Description{
		Name:    "majority",
		Summary: "Every pair gets the commonest label",
		About: "Gives every pair the commonest label of the training data, which in the DDI corpora is " +
			"*no interaction*.\n\n" +
			"It is then right about most pairs and finds nothing, which is why runs are ranked by F1 " +
			"and not by accuracy.",
		Kinds: model.RelationKinds(),
	}
}

// Train implements model.Baseline.
func (b *Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	return model.FitTwice(ctx, data, opts, func(split *corpus.Split) (model.Model, error) {
		return constant(Commonest(data.Task, split, b.Interacting)), nil
	})
}

// Commonest is the label that most pairs of the split have, or most interacting pairs.
func Commonest(task corpus.Task, split *corpus.Split, interacting bool) corpus.Label {
	classes := model.Classes(task)
	counts := make([]float64, len(classes))
	for _, class := range model.Targets(task, split) {
		if class != model.Unknown {
			counts[class]++
		}
	}
	if interacting {
		counts[0] = -1
	}
	return classes[model.Best(counts)]
}

// Load implements model.Baseline.
func (*Baseline) Load(_ corpus.Task, state []byte) (model.Model, error) { return constant(state), nil }

type constant corpus.Label

func (c constant) Predict(_ context.Context, blind *corpus.Blind, _ model.Options) (corpus.Answers, error) {
	pairs := corpus.CountPairs(blind.Documents())
	return corpus.AnswerPairs(blind.Documents(), slices.Repeat([]corpus.Label{corpus.Label(c)}, pairs)), nil
}

func (c constant) MarshalBinary() ([]byte, error) { return []byte(c), nil }
