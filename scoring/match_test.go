package scoring_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func TestASpanPastItsSentenceMatchesNothingInTheNext(t *testing.T) {
	sentences := tinySentences()
	water := corpus.Mention{ID: "T.d1.s1.e0", Spans: span(10, 15), Text: "water", Type: "drug"}
	sentences.Documents[0].Sentences[1].Mentions = []corpus.Mention{water}
	f := newFixture(taskOf(corpus.Entities), sentences.Split())

	// Counted through the document, these are the offsets of "water".
	table := f.count(t, "$1|58-62|water|drug\n")
	if partial := table.Score().Partial; partial.Spurious != 1 || partial.Missed != 6 {
		t.Errorf("got %+v, want 1 spurious and 6 missed", partial)
	}
	spurious := table.Errors(scoring.Filter{Kind: scoring.FalsePositive})
	if len(spurious) != 1 || spurious[0].ID != "T.d1.s0|58-62" {
		t.Errorf("the false positives are %+v", spurious)
	}
}

func TestTwoPairsOfTheSameMentionsCountApart(t *testing.T) {
	sentences := tinySentences()
	last := &sentences.Documents[1].Sentences[0]
	last.Pairs = append(last.Pairs, corpus.Pair{ID: "T.d2.s0.p1", E1: 0, E2: 1})
	sentences.Labels = append(sentences.Labels, corpus.None)
	f := newFixture(taskOf(corpus.Classification), sentences.Split())

	for file, want := range map[string]scoring.Measures{
		"$2.p0,advise\n":            scoring.NewMeasures(1, 0, 1),
		"$2.p1,advise\n":            scoring.NewMeasures(0, 1, 2),
		"$2|$2.e0|$2.e1|1|advise\n": scoring.NewMeasures(1, 1, 1),
	} {
		if got := f.count(t, file).Ranking(); got != want {
			t.Errorf("%q scores %+v, want %+v", file, got, want)
		}
	}
}

func TestMentionsMayComeInAnyOrderAndTwice(t *testing.T) {
	f := tinyFixture(corpus.Entities)
	gold := f.split.Gold(corpus.Entities)
	first := gold[0].Mentions
	for _, mentions := range [][]corpus.Mention{
		{first[2], first[1], first[0]},
		{first[0], first[0], first[1], first[2]},
	} {
		given := slices.Clone(mentions)
		got := f.scorer.Count(corpus.Answers{{Mentions: given}, gold[1]}).Ranking()
		if got != scoring.NewMeasures(5, 0, 0) {
			t.Errorf("%+v scores %+v", mentions, got)
		}
		if !reflect.DeepEqual(given, mentions) {
			t.Errorf("counting changed the answers to %+v", given)
		}
	}
}
