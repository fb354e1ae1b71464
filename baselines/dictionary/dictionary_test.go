package dictionary

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestLookup(t *testing.T) {
	data := model.Data{
		Task: corpus.Task{Kind: corpus.Entities, Types: []string{"drug", "group", "brand"}},
		Train: fixture.Split(fixture.Document(
			"{Iron}, {iron salts|group}, {iron salts|group} and {iron salts|brand} lead to {beta-blockers|group}.",
			"{Lead} may lead to harm.")),
		Dev: &corpus.Split{},
	}
	m, _, err := New().Train(t.Context(), data, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text := fixture.Split(fixture.Document("IRON  SALTS, iron, ironing, lead and Beta - blockers"))
	answers, err := m.Predict(t.Context(), text.Blind(corpus.Task{Kind: corpus.Entities}), model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, mention := range answers.SentenceMentions(text.Documents)[0] {
		got = append(got, mention.Text+"/"+mention.Type)
	}
	if want := []string{"IRON  SALTS/group", "iron/drug", "Beta - blockers/group"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
