package bert

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

func testInputs(positions int) *inputs {
	words := strings.Fields("[CLS] [SEP] [UNK] drug raises , or so avoid . the iron salt ##s")
	return &inputs{
		Encoder:      pretrained.Config{Positions: positions},
		Tokenizer:    wordpiece.Settings{Vocabulary: words, Lowercase: true},
		MentionTypes: []string{"drug", "group"},
	}
}

// spell writes a window's text, with each token's kind.
func spell(in *inputs, w network.Window) string {
	var words []string
	for _, token := range w.Text {
		word := in.Tokenizer.Vocabulary[token.Piece]
		if token.Kind != 0 {
			word += fmt.Sprint("/", token.Kind)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestASentenceIsReadOnceAndAListIsAskedAboutOnce(t *testing.T) {
	task := corpus.Task{Kind: corpus.Detection}
	split := fixture.Split(fixture.Document("{A} raises {B}, {C} or {D}, so avoid {A}."))
	fixture.SetLabels(split, corpus.Untyped, corpus.Untyped, corpus.None)
	in := testInputs(64)
	q := must(in.questions(t.Context(), task, split.Documents, split))
	if got := spell(in, q.windows[0]); len(q.windows) != 1 ||
		got != "[CLS] drug/1 raises drug/1 , so avoid drug/2 . [SEP]" {
		t.Fatalf("%d windows, the first with %s", len(q.windows), got)
	}
	toList, fromList, none := address{0, 0}, address{0, 1}, address{window: -1}
	want := []address{toList, toList, toList, none, none, none, fromList, none, fromList, fromList}
	if !slices.Equal(q.addresses, want) {
		t.Errorf("the pairs are asked at %v", q.addresses)
	}
	if got := q.windows[0].Questions[0].Target; !slices.Equal(got, []float32{1.0 / 3, 2.0 / 3}) {
		t.Errorf("two of the list's three interact, and the target is %v", got)
	}
}

func TestOtherTasksKeepNamesAndTypes(t *testing.T) {
	task := corpus.Task{Kind: corpus.Detection, Directed: true}
	doc := fixture.Document("The {iron salts|group} or {salt|unseen}.")
	in := testInputs(64)
	w := must(in.questions(t.Context(), task, []corpus.Document{doc}, nil)).windows[0]
	if got := spell(in, w); got != "[CLS] the iron/4 salt/4 ##s/4 or salt/1 . [SEP]" {
		t.Errorf("got %s", got)
	}
	markers := [][2]network.Marker{{{Position: 2, Kind: 4}, {Position: 6, Kind: 1}}}
	ranges := []network.Range{{From: 2, To: 7}, {From: 9, To: 10}, {From: 10, To: 11}}
	if !slices.Equal(w.Markers, markers) || !slices.Equal(w.Questions[0].Ranges, ranges) {
		t.Errorf("got markers %v and ranges %v", w.Markers, w.Questions[0].Ranges)
	}
}

func TestWordsKeepTheirCapitalsAsKinds(t *testing.T) {
	task := corpus.Task{Kind: corpus.Entities, Types: []string{"drug"}}
	doc := fixture.Document("Salts or IRON, SALTs or iRon. É 12 A3B")
	in := testInputs(64)
	in.MarksCapitals = true
	w := must(in.questions(t.Context(), task, []corpus.Document{doc}, nil)).windows[0]
	want := "[CLS] salt/1 ##s/1 or iron/2 , salt/3 ##s/3 or iron/3 . [UNK]/1 [UNK] [UNK]/2 [SEP]"
	if got := spell(in, w); got != want {
		t.Errorf("got %s", got)
	}
}

// Each piece's id is its index, so a window shows what it holds.
func TestEveryPairOfALongPassageIsAskedInAWindowThatHoldsBoth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		positions := minPositions + r.IntN(60)
		text := make(passage, 1+r.IntN(300))
		for i := range text {
			text[i].Piece = int32(i)
		}
		items := make([]item, 150)
		for i := range items {
			first := r.IntN(len(text))
			second := first + r.IntN(len(text)-first)
			items[i].subject.first.Range = network.Range{From: first, To: first + 1}
			items[i].subject.second.Range = network.Range{From: second, To: min(second+9, len(text))}
		}
		shape := network.Shape{Encoder: pretrained.Config{Positions: positions}, Ranges: pairRanges}
		q := &questions{tokenizer: &wordpiece.Tokenizer{}, shape: shape}
		q.add(text, items)
		for i, at := range q.addresses {
			w, s := q.windows[at.window], items[i].subject
			markers, between := w.Markers[at.question], w.Questions[at.question].Ranges[0]
			first, second := w.Text[markers[0].Position].Piece, w.Text[markers[1].Position].Piece
			if len(w.Text) > positions || len(w.Markers) > network.MaxMarkerPairs ||
				int(first) != s.first.From || int(second) != s.second.From ||
				between.From != markers[0].Position || between.To <= markers[1].Position || between.To >= len(w.Text) {
				t.Fatalf("%v of %d pieces, with %d positions, is asked in %v", s, len(text), positions, w)
			}
		}
	}
}

func TestTagsBecomeProposals(t *testing.T) {
	reader := wordReader{types: []string{"a", "b"}}
	outside, beginA := []float64{1, 0, 0, 0, 0}, []float64{0, 1, 0, 0, 0}
	continueA, continueB := []float64{0, 0, 0, 1, 0}, []float64{0, 0, 0, 0, 1}
	got := reader.propose([][]float64{beginA, beginA, continueA, continueA, continueB, outside, continueB})
	want := []chunk.Proposal{
		{Range: prep.Range{First: 0, Last: 0}, ByType: []float64{1, 0}},
		{Range: prep.Range{First: 1, Last: 4}, ByType: []float64{0.75, 0.25}},
		{Range: prep.Range{First: 6, Last: 6}, ByType: []float64{0, 1}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
