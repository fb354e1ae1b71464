package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// fitted is a model.Model, and is also Probabilistic and an Explainer.
type fitted[C Classifier] struct {
	stored[C]
	task       corpus.Task
	vocabulary *feature.Vocabulary
}

type stored[C Classifier] struct {
	Classifier  C
	Keys        []uint64
	Filter      prep.Filter
	Parsed      bool
	Threshold   float64
	Calibration calibration
	Novelty     concept.Novelty
}

func (m *fitted[C]) MarshalBinary() ([]byte, error) { return model.Marshal(m.stored) }

// parses are those of opts if the model learned with parses, and else none.
func (m *fitted[C]) parses(opts model.Options) (*prep.Parses, error) {
	if !m.Parsed {
		return nil, nil
	}
	if opts.Parses == nil {
		return nil, model.ErrNeedsParses
	}
	return opts.Parses, nil
}

func (m *fitted[C]) score(
	ctx context.Context, blind *corpus.Blind, opts model.Options,
) (*questions, [][]float64, error) {
	parses, err := m.parses(opts)
	if err != nil {
		return nil, nil, err
	}
	extractor := newExtractor(m.task, m.vocabulary)
	classes := len(model.Classes(m.task))
	scores := make([][]float64, 0, corpus.CountPairs(blind.Documents()))
	q, err := ask(ctx, m.task, blind.Documents(), parses, func(_ int, instances []prep.Instance) {
		for i := range instances {
			var own []float64
			if ctx.Err() == nil && m.Filter.Predicts(&instances[i]) {
				own = make([]float64, classes)
				m.Classifier.Score(extractor.Row(&instances[i]), own)
			}
			scores = append(scores, own)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	q.discountWeakerPairs(scores)
	return q, scores, nil
}

func (m *fitted[C]) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	q, scores, err := m.score(ctx, blind, opts)
	if err != nil {
		return nil, err
	}
	return q.answers(scores, decision{m.Threshold, m.Calibration, m.Novelty}), nil
}

func (m *fitted[C]) Probabilities(ctx context.Context, blind *corpus.Blind, opts model.Options) ([][]float64, error) {
	_, scores, err := m.score(ctx, blind, opts)
	classes := len(model.Classes(m.task))
	for i := range scores {
		scores[i] = m.Calibration.probabilities(scores[i], classes)
	}
	return scores, err
}

// Explain hides each word in turn. Its weight is how far the label's score then falls, in its likelier direction.
func (m *fitted[C]) Explain(
	candidate corpus.Candidate, label corpus.Label, opts model.Options,
) ([]model.WordWeight, error) {
	classes := model.Classes(m.task)
	class := slices.Index(classes, model.Class{Label: label})
	if class < 0 {
		return nil, fmt.Errorf("the model has no label %q", label)
	}
	parses, err := m.parses(opts)
	if err != nil {
		return nil, err
	}
	in, err := prep.PrepareOne(candidate, parses)
	if err != nil {
		return nil, err
	}
	if !model.LikeDDI(m.task) {
		alone := []prep.Instance{in}
		prep.Generalize(alone)
		in = alone[0]
	}
	extractor := newExtractor(m.task, m.vocabulary)
	scores := make([]float64, len(classes))
	m.Classifier.Score(extractor.Row(&in), scores)
	reversed := slices.Index(classes, model.Class{Label: label, Reversed: true})
	if reversed >= 0 && scores[reversed] > scores[class] {
		class = reversed
	}
	support := func() float64 {
		m.Classifier.Score(extractor.Row(&in), scores)
		if class == 0 {
			return -m.Calibration.Slope * scores[0]
		}
		return m.Calibration.Slope*scores[0] + logSoftmax(scores[1:], class-1, m.Calibration.Sharpness)
	}
	whole := support()
	var weights []model.WordWeight
	for i, token := range in.Sentence.Tokens {
		if token.IsMention() || feature.Ignored(token.Word) || !strings.ContainsFunc(token.Text, unicode.IsLetter) {
			continue
		}
		in.Sentence.Tokens[i] = prep.Token{Word: "Hidden"}
		if weight := whole - support(); weight > 0 {
			weights = append(weights, model.WordWeight{Word: token.Text, Span: token.Span, Weight: weight})
		}
		in.Sentence.Tokens[i] = token
	}
	slices.SortStableFunc(weights, func(a, b model.WordWeight) int { return cmp.Compare(b.Weight, a.Weight) })
	return weights, nil
}
