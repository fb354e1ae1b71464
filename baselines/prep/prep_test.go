package prep_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

func prepare(t *testing.T, marked string, parses *prep.Parses) []prep.Instance {
	t.Helper()
	instances, err := prep.Prepare(t.Context(), []corpus.Document{fixture.Document(marked)}, parses)
	if err != nil {
		t.Fatal(err)
	}
	return instances
}

func words(tokens []prep.Token) string {
	var all []string
	for _, token := range tokens {
		all = append(all, token.Word)
	}
	return strings.Join(all, " ")
}

func reasons(instances []prep.Instance) (all []prep.Reason) {
	for _, in := range instances {
		all = append(all, in.Dropped)
	}
	return all
}

func TestTokenize(t *testing.T) {
	const text = "β-Blockers\u00a0(2.5 mg)\r\ninhibit CYP3A4."
	tokens := prep.Tokenize(text)
	if got, want := words(tokens), "β - blockers ( Number mg ) inhibit cyp3a4 ."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, token := range tokens {
		if written := string([]rune(text)[token.Start:token.End]); written != token.Text {
			t.Errorf("the span of %q holds %q", token.Text, written)
		}
	}
}

func TestViews(t *testing.T) {
	in := prepare(t, "{Iron salts} may bind {A}, {B} or {C}.", nil)[1]
	blinded := in.Blinded()
	if got, want := words(blinded.Tokens), "PairDrug1 may bind Drug , PairDrug2 or Drug ."; got != want {
		t.Errorf("blinded is %q, want %q", got, want)
	}
	if got, want := words(in.Folded().Tokens), "PairDrug1 may bind PairDrug2 ."; got != want {
		t.Errorf("folded is %q, want %q", got, want)
	}
	if d1, d2 := blinded.Offsets(2); d1 != 2.0/9 || d2 != -3.0/9 {
		t.Errorf("the offsets of the verb are %v and %v", d1, d2)
	}
	if tag := blinded.Tokens[1].Tag; tag != "MD" {
		t.Errorf("may is tagged %s", tag)
	}
	if shared := words(in.Sentence.Tokens); strings.Contains(shared, "Pair") {
		t.Errorf("blinding changed the shared sentence to %q", shared)
	}
	same := prepare(t, "{Co-A} raises {coa}", nil)[0]
	if got := words(same.Blinded().Tokens); got != "NoPair raises NoPair" {
		t.Errorf("a pair of one name is %q", got)
	}
}

func TestADiscontinuousMentionStandsAtItsOwnWords(t *testing.T) {
	document := fixture.Document("{Loop} and {thiazide diuretics} act")
	mentions := document.Mentions
	mentions[0].Spans = append(mentions[0].Spans, corpus.Span{Start: 18, End: 27})
	if got := words(prep.NewSentence(&document.Sentences()[0]).Tokens); got != "Drug and Drug act" {
		t.Errorf("got %q", got)
	}
}

func TestSurfaceFilter(t *testing.T) {
	kept, list := prep.Kept, prep.SameList
	for marked, want := range map[string][]prep.Reason{
		"The use of {A} and {B} should be avoided.": {kept},
		"{A}, {B} and {C} were given.":              {list, list, list},
		"{A} blocks {statins} (e.g., {B}).":         {kept, kept, list},
		"{Statins} such as {A} raise {B}.":          {list, kept, kept},
		"{Aspirin}: {aspirin} displaces {B}.":       {prep.SameName, kept, kept},
	} {
		if got := reasons(prepare(t, marked, nil)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", marked, got, want)
		}
	}
}

func TestWhereTheFilterApplies(t *testing.T) {
	dropped := &prepare(t, "{A} or {B}", nil)[0]
	wants := map[prep.Filter][2]bool{
		prep.FilterBoth:  {false, false},
		prep.FilterTrain: {false, true},
		prep.FilterNone:  {true, true},
	}
	for filter, want := range wants {
		if got := [2]bool{filter.Trains(dropped), filter.Predicts(dropped)}; got != want {
			t.Errorf("%s: trains and predicts are %v, want %v", filter, got, want)
		}
	}
}
