package corpus

import (
	"slices"
	"testing"
)

func TestCompareTellsAnEditFromAnotherReading(t *testing.T) {
	positive := slices.IndexFunc(Sample().Test.Labels, func(l Label) bool { return l != None })
	negative := slices.Index(Sample().Test.Labels, None)
	sentence := func(s *Split) *Sentence { return Candidates(s.Documents)[positive].Sentence }
	for _, c := range []struct {
		name   string
		change func(stored, imported *Split)
		want   Likeness
	}{
		{"a pair's id", func(_, s *Split) { sentence(s).Pairs[0].ID = "R1" }, Same},
		{"a sentence's id", func(_, s *Split) { sentence(s).ID = "other" }, Unsure},
		{"a mention's type", func(s, _ *Split) { sentence(s).Mentions[0].Type = "entity" }, Unsure},
		{"NA was a type", func(s, _ *Split) { s.Labels[negative] = "NA" }, Unsure},
		{"NA was an interaction", func(s, _ *Split) { s.Labels[negative] = Untyped }, Unsure},
		{"an interaction added", func(_, s *Split) { s.Labels[negative] = "effect" }, Edited},
		{"an interaction removed", func(_, s *Split) { s.Labels[positive] = None }, Edited},
		{"another type", func(_, s *Split) { s.Labels[positive] = "synergy" }, Edited},
		{"another word", func(_, s *Split) { sentence(s).Text += " Really." }, Edited},
		{"another mention", func(_, s *Split) { sentence(s).Mentions[0].Text = "water" }, Edited},
	} {
		stored, imported := Sample().Test, Sample().Test
		c.change(stored, imported)
		if got := Compare(stored, imported); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
