package extract

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func TestADirectedTaskIsReadAndEvaluated(t *testing.T) {
	x := corpustest.EndToEnd()
	p, err := Complete(t.Context(), nil, nil, model.Data{Task: x.Task, Train: x.Train, Dev: x.Dev}, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := p.Extract(t.Context(), "Velmarin inhibits KRX1. ZAB2 is inhibited by Pexadine.", PageLimits())
	if err != nil {
		t.Fatal(err)
	}
	for i, reversed := range []bool{false, true} {
		found := result.Sentences[i].Interactions
		if len(found) != 1 || found[0].Type != "inhibits" || found[0].Reversed != reversed || len(found[0].Words) == 0 {
			t.Errorf("sentence %d has %+v", i, found)
		}
	}
	e, err := p.Evaluate(t.Context(), x.Task, x.Test, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// Only the three relations across sentences are missed.
	if got := e.Interactions.Measures; got.FP != 0 || got.FN != 3 || got != e.GivenMentions.Measures {
		t.Errorf("got %+v from text, and %+v from gold mentions", got, e.GivenMentions.Measures)
	}
}
