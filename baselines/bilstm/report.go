package bilstm

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// The report shows up to this many sentences, of up to this many tokens.
const shownSentences, shownLength = 8, 40

func (t *training) report() model.Report {
	b := t.settings
	vectors := "skip-gram on the training text"
	if b.Vectors != "" {
		vectors = fmt.Sprintf("%d from %s, then %s", len(t.fileVectors.Words), filepath.Base(b.Vectors), vectors)
	}
	return model.Report{
		DevF1: DevF1(t.data, t.Best.Dev, t.Best.Threshold),
		Settings: []model.Setting{
			{Name: "Attention", Value: string(b.Attention)},
			{Name: "Inputs", Value: string(b.Inputs)},
			{Name: "Word vectors", Value: vectors},
			{Name: "LSTM size", Value: fmt.Sprint(b.Hidden)},
			{Name: "Negative filter", Value: string(t.encoder.Filter)},
			{
				Name:  "Best epoch",
				Value: fmt.Sprintf("%d of %d, then %d with dev", t.Best.Epoch, len(t.Curve), t.FinalEpochs),
			},
			{Name: "Threshold", Value: fmt.Sprintf("%.2f", t.Best.Threshold)},
		},
		Curve:     t.Curve,
		Attention: t.Best.Attention,
	}
}

// shownPairs picks short interactions from different documents of dev, taking the types in turn.
func (s *trainingSet) shownPairs() (pairs []int) {
	for turn := range shownSentences * (s.shape.Classes - 1) {
		for pair, class := range s.devTargets {
			sameDocument := func(other int) bool {
				return s.devPairs[other].Candidate.Document == s.devPairs[pair].Candidate.Document
			}
			i := s.dev.indexOf[pair]
			if class == 1+turn%(s.shape.Classes-1) && i >= 0 && s.dev.examples[i].Len() <= shownLength &&
				!slices.ContainsFunc(pairs, sameDocument) {
				pairs = append(pairs, pair)
				break
			}
		}
	}
	return pairs[:min(len(pairs), shownSentences)]
}

// attention shows where the average weights look in a few sentences of dev.
func (t *training) attention(threshold float64) (shown []model.AttentionExample, err error) {
	if t.shape.Attention == network.None {
		return nil, nil
	}
	classes := model.Classes(t.data.Task)
	for _, pair := range t.shownPairs() {
		view, example := t.encoder.encode(&t.devPairs[pair])
		predictions, err := t.predictor.Predict([]nn.Example{example})
		if err != nil {
			return nil, err
		}
		sentence := model.AttentionExample{
			PairID: t.devPairs[pair].Candidate.ID, First: view.First, Second: view.Second,
			Gold:      classes[t.devTargets[pair]].Label,
			Predicted: classes[decideClass(toFloat64(predictions[0].Probabilities), threshold)].Label,
		}
		for i, token := range view.Tokens {
			sentence.Words = append(sentence.Words, model.WordWeight{
				Word:   token.Text,
				Span:   token.Span,
				Weight: float64(predictions[0].Attention[i]),
			})
		}
		shown = append(shown, sentence)
	}
	return shown, nil
}

func toFloat64(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i := range x {
		wide[i] = float64(x[i])
	}
	return wide
}
