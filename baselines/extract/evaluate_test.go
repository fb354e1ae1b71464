package extract

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// The pipeline reads every sentence alike, so the gold decides each outcome.
func TestEvaluateCountsEveryKindOfError(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	gold := fixture.Split(fixture.Document(""), fixture.Document(
		"Ünïcödé comes first.",
		"{Quenapril} should not be given with {opioids|group}.", // right
		"{Quenapril} should not be given with {opioids|brand}.", // right, whatever the mentions' types
		"{Quenapril} should not be given with {opioids|group}.", // of another type
		"{Quenapril} should not be given {with opioids|group}.", // with another span
		"Quenapril should not be given with opioids.",           // with no mentions
	), fixture.Document("{Quenapril} should not be given with {opioids|group}.")) // no interaction
	fixture.SetLabels(gold, "advise", "advise", "effect", "advise", corpus.None)
	e, err := trained(t, data).Evaluate(t.Context(), data.Task, gold, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := scoring.NewMeasures(2, 4, 2); e.Interactions.Measures != want {
		t.Errorf("interactions: got %+v, want %+v", e.Interactions.Measures, want)
	}
	if m := e.Mentions; m.TP != 8 || m.FP != 4 || m.FN != 2 {
		t.Errorf("mentions: got %+v, want 8, 4 and 2", m.Measures)
	}
}
