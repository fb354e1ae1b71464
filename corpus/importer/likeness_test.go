package importer

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
)

func TestCompareTellsAnEditFromAnotherReading(t *testing.T) {
	labels := builtin.Sample().Test.PairLabels()
	positive := slices.IndexFunc(labels, func(l corpus.Label) bool { return l != corpus.None })
	negative := slices.Index(labels, corpus.None)
	id := corpus.Candidates(builtin.Sample().Test.Documents)[positive].Sentence.ID
	sentence := func(s *corpus.SentenceSplit) *corpus.Sentence {
		sentences := s.Sentences()
		return sentences[slices.IndexFunc(sentences, func(s *corpus.Sentence) bool { return s.ID == id })]
	}
	for _, c := range []struct {
		name   string
		change func(stored, imported *corpus.SentenceSplit)
		want   Likeness
	}{
		{"a pair's id", func(_, s *corpus.SentenceSplit) { sentence(s).Pairs[0].ID = "R1" }, Same},
		{"a sentence's id", func(_, s *corpus.SentenceSplit) { sentence(s).ID = "other" }, Unsure},
		{"a mention's type", func(s, _ *corpus.SentenceSplit) { sentence(s).Mentions[0].Type = "entity" }, Unsure},
		{"NA was a type", func(s, _ *corpus.SentenceSplit) { s.Labels[negative] = "NA" }, Unsure},
		{"NA was an interaction", func(s, _ *corpus.SentenceSplit) { s.Labels[negative] = corpus.Untyped }, Unsure},
		{"an interaction added", func(_, s *corpus.SentenceSplit) { s.Labels[negative] = "effect" }, Edited},
		{"an interaction removed", func(_, s *corpus.SentenceSplit) { s.Labels[positive] = corpus.None }, Edited},
		{"another type", func(_, s *corpus.SentenceSplit) { s.Labels[positive] = "synergy" }, Edited},
		{"another word", func(_, s *corpus.SentenceSplit) { sentence(s).Text += " Really." }, Edited},
		{"another mention", func(_, s *corpus.SentenceSplit) { sentence(s).Mentions[0].Text = "water" }, Edited},
	} {
		stored, imported := builtin.Sample().Test.BySentence(), builtin.Sample().Test.BySentence()
		c.change(stored, imported)
		if got := Compare(stored.Split(), imported.Split()); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
