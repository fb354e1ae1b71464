package bilstm

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

var likeDDI = corpus.Task{Kind: corpus.Detection}

func testEncoder(maxLength int) *encoder {
	return &encoder{
		Inputs: WordTagOffset, Filter: prep.FilterBoth, MaxLength: maxLength,
		Words: newVocabulary(mentionWords[:]...), Tags: newVocabulary(),
	}
}

func TestWhatTheNetworkReads(t *testing.T) {
	for _, c := range []struct {
		marked    string
		maxLength int
		want      string
	}{
		{"{A} blocks {B}, {C} or {D}.", 60, "PairDrug1 blocks PairDrug2 ."},
		{"{A} blocks {B}: stop {C} or {b} before {a} and add {D}", 60,
			"PairDrug1 blocks PairDrug2 : stop Again2 before Again1 and add Drug"},
		{"p q {A} c d e f g h i j {B} r s", 8, "q PairDrug1 c d i j PairDrug2 r"},
		{"p q {A} c d e {B} r s", 2, "PairDrug1 PairDrug2"},
		{strings.Repeat("x ", 40) + "{A} blocks {B}", 60, strings.Repeat("x ", margin) + "PairDrug1 blocks PairDrug2"},
	} {
		in := must(prepare(t.Context(), likeDDI, []corpus.Document{fixture.Document(c.marked)}, nil))[0]
		view, example := testEncoder(c.maxLength).encode(&in)
		var words []string
		for _, token := range view.Tokens {
			words = append(words, token.Word)
		}
		if got := strings.Join(words, " "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
		if slices.Index(example.Rows[2], offsetSteps) != view.First ||
			slices.Index(example.Rows[3], offsetSteps) != view.Second {
			t.Errorf("%s: the offsets are %v", c.marked, example.Rows[2:])
		}
	}
}

func TestANamedEncoderReadsTheCandidatesOwnWords(t *testing.T) {
	task := corpus.Task{Kind: corpus.Detection, Directed: true}
	in := must(prepare(t.Context(), task, []corpus.Document{fixture.Document("{Deep fear} bred {deep fear}.")}, nil))[0]
	e := testEncoder(60)
	e.Named = true
	view, _ := e.encode(&in)
	var words []string
	for _, token := range view.Tokens {
		words = append(words, token.Word)
	}
	if got := strings.Join(words, " "); got != "PairDrug1 fear bred PairDrug2 fear ." || view.Second != 3 {
		t.Errorf("got %q, with the second candidate at %d", got, view.Second)
	}
}

func TestAListIsAskedAboutOnce(t *testing.T) {
	documents := []corpus.Document{fixture.Document("{A} blocks {B} or {C}.")}
	instances := must(prepare(t.Context(), likeDDI, documents, nil))
	if q := testEncoder(60).encodeForPrediction(instances); !slices.Equal(q.indexOf, []int{0, 0, -1}) {
		t.Errorf("the pairs have the examples %v", q.indexOf)
	}
	var set exampleSet
	testEncoder(60).encodeForTraining(&set, instances, [][]int{{1}, {0}, {0}})
	if learned := set.examples; len(learned) != 2 {
		t.Errorf("two pairs that differ in their gold gave %d examples", len(learned))
	}
}
