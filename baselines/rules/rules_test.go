package rules

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestJudge(t *testing.T) {
	for marked, want := range map[string]corpus.Label{
		"{A} increases the plasma levels of {B}.":                  "mechanism",
		"{A} may potentiate {B}, {C} or {D}.":                      "effect",
		"{A} should not be given with {B}.":                        "advise",
		"{A} interacts with {B}.":                                  "int",
		"{A} did not increase the plasma levels of {B}.":           corpus.None,
		"The interaction of {A} with {B} was studied.":             corpus.None,
		"{A} increases heart rate, whereas {B} reduces it.":        corpus.None,
		"{A} or {B} may increase the risk of bleeding.":            corpus.None,
		"Concomitant use of {A} and {B} increases the risk of it.": "effect",
	} {
		in, err := prep.PrepareOne(corpus.Candidates([]corpus.Document{fixture.Document(marked)})[0], nil)
		if got := judge(&in); err != nil || got != want {
			t.Errorf("%s: got %q and %v, want %q", marked, got, err, want)
		}
	}
}
