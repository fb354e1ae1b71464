package extract

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func TestBothModelsMayBeBERT(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	b := bert.New()
	b.Encoder = fixture.Encoder(t, data.Whole())
	b.Rate, b.Epochs, b.Batch = 0.003, 30, 128
	entities := corpustest.Must(baselines.Train(t.Context(), b, data.MentionTask(), model.Options{}))
	relations := corpustest.Must(baselines.Train(t.Context(), b, data, model.Options{}))
	pipeline := corpustest.Must(New(entities, relations))

	// An encoder that was never pretrained knows only the names that it has seen.
	evaluation := corpustest.Must(pipeline.Evaluate(t.Context(), data.Task, data.Train, model.Options{}))
	if f1 := evaluation.Interactions.F1; f1 < 0.7 {
		t.Errorf("from plain text, F1 is %.3f", f1)
	}
	// A text with no pair asks nothing of the second model.
	if _, err := pipeline.Extract(t.Context(), "That is all.", PageLimits()); err != nil {
		t.Error(err)
	}
}
