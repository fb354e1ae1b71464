// Package crf is a linear-chain conditional random field (Lafferty et al. 2001)
// that finds and types mentions.
package crf

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Chosen by four-fold cross-validation over the training documents of 2013, for
// the mean of the two sources' strict F1.
const (
	epochs = 8
	// learningRate falls in a straight line from epoch to epoch.
	learningRate = 0.1
	// damping tempers a weight's first steps.
	damping = 0.1
	dropout = 0.45
	// folds is how many parts of the training documents are each read with a gazetteer of the others.
	folds = 10
)

const about = "Tags each token as outside, or as the beginning, inside, last or only token of a mention of some " +
	"type. A token's features are\n" +
	"its word, shape, affixes, letter n-grams and part of speech; those of its neighbours; whether the " +
	"training documents know it as a name;\n" +
	"and what the rest of its document says of it, such as the words that it abbreviates, and whether it " +
	"tells of the laboratory or the clinic.\n\n" +
	"It is trained by AdaGrad with dropout. Each training document is read with the names of other " +
	"documents only, so the model learns what to do with a name that is new.\n" +
	"It answers with every mention that is probable enough, after averaging over the places where a " +
	"document uses the same name.\n\n" +
	"It uses no outside list of names, and never answers with a discontinuous mention."

// Baseline is `crf`.
type Baseline struct{}

// New returns `crf`.
func New() Baseline { return Baseline{} }

// Describe implements model.Baseline.
func (Baseline) Describe() model.Description {
	return model.Description{
		Name:    "crf",
		Summary: "A conditional random field on word shapes, affixes and context",
		About:   about,
		Kinds:   []corpus.Kind{corpus.Entities},
		Memory:  model.Cost{Sentence: 11_000},
	}
}

// Train implements model.Baseline.
func (Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	m, report, err := model.FitTwice(ctx, data, opts, func(split *corpus.Split) (model.Model, error) {
		return fit(ctx, split, slices.Sorted(slices.Values(data.Task.Types)), opts)
	})
	if err != nil {
		return nil, report, err
	}
	t := m.(*tagger)
	report.Settings = []model.Setting{
		{Name: "Names", Value: strconv.Itoa(len(t.Memory.Names))},
		{Name: "Features", Value: strconv.Itoa(len(t.Keys))},
	}
	return m, report, nil
}

func fit(ctx context.Context, split *corpus.Split, types []string, opts model.Options) (*tagger, error) {
	documents := make([][]chunk.Sentence, len(split.Documents))
	for d := range documents {
		documents[d] = chunk.ReadWords(&split.Documents[d], types)
	}
	examples, keys, err := newExamples(ctx, split, documents, types, opts)
	if err != nil {
		return nil, err
	}
	t := newTrainer(len(types), len(keys), opts.Seed)
	for epoch := range epochs {
		stage := fmt.Sprintf("Fitting to %d documents", len(documents))
		opts.Notify(model.Progress{Stage: stage, Done: epoch, Total: epochs})
		t.random.Shuffle(len(examples), func(a, b int) { examples[a], examples[b] = examples[b], examples[a] })
		for _, e := range examples {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.step(e, learningRate*float32(epochs-epoch)/float32(epochs))
		}
	}
	return newTagger(stored{types, keys, t.weights, newGazetteer(documents)}), nil
}

// Load implements model.Baseline.
func (Baseline) Load(_ corpus.Task, state []byte) (model.Model, error) {
	var s stored
	if err := model.Unmarshal(state, &s); err != nil {
		return nil, err
	}
	s.Memory.index()
	return newTagger(s), nil
}

type stored struct {
	Types   []string
	Keys    []key
	Weights *weights
	// Memory has the name under which model files hold it.
	Memory *gazetteer
}

// A tagger is the trained model.
type tagger struct {
	stored
	columns map[key]int32
}

func newTagger(s stored) *tagger {
	t := &tagger{s, make(map[key]int32, len(s.Keys))}
	for column, k := range s.Keys {
		t.columns[k] = int32(column)
	}
	return t
}

func (t *tagger) MarshalBinary() ([]byte, error) { return model.Marshal(t.stored) }

func (t *tagger) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	return chunk.Answer(ctx, blind, opts, t.find)
}
