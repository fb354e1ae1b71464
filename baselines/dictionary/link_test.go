package dictionary

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestNamesGetTheirCommonestConcepts(t *testing.T) {
	doc := fixture.Document("{Renal failure}, {renal failure}, {renal  failure}, {RF}, {aches and fever} and {malaise}")
	for m, ids := range [][]string{{"D2"}, {"D2"}, {"D1"}, {"D3"}, {"D4", "D5"}, nil} {
		doc.Mentions[m].Concepts = ids
	}
	task := corpus.Task{Kind: corpus.Concepts, Types: []string{"drug"}}
	data := model.Data{Task: task, Train: fixture.Split(doc), Dev: &corpus.Split{}}
	m, _, err := New().Train(t.Context(), data, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]string{
		"RF was seen.":                       {"D3"},
		"Renal failure (RF) came. RF went.":  {"D2", "D2", "D2"},
		"Renal failure (XY) came. XY went.":  {"D2"},
		"Malaise came with aches and fever.": {"D4", "D5"},
	} {
		answers, err := m.Predict(t.Context(), fixture.Split(fixture.Document(text)).Blind(task), model.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, mention := range answers[0].Mentions {
			got = append(got, mention.Concepts...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
