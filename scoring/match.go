package scoring

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

func compareSpan(a, b corpus.Span) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

func compareMention(a, b corpus.Mention) int {
	return cmp.Or(slices.CompareFunc(a.Spans, b.Spans, compareSpan), cmp.Compare(a.Type, b.Type))
}

// canonical returns the mentions sorted and without repeats, so that neither
// the order of a file's lines nor a repeated line can change a count.
func canonical(mentions []corpus.Mention) []corpus.Mention {
	mentions = slices.Clone(mentions)
	for i, m := range mentions {
		if !slices.IsSortedFunc(m.Spans, compareSpan) {
			mentions[i].Spans = slices.SortedFunc(slices.Values(m.Spans), compareSpan)
		}
	}
	slices.SortFunc(mentions, compareMention)
	return slices.CompactFunc(mentions, func(a, b corpus.Mention) bool { return compareMention(a, b) == 0 })
}

// overlap is the number of characters that two mentions share.
func overlap(a, b []corpus.Span) int {
	shared := 0
	for _, x := range a {
		for _, y := range b {
			shared += max(0, min(x.End, y.End)-max(x.Start, y.Start))
		}
	}
	return shared
}

// A match is a gold mention and a prediction that could be paired.
type match struct {
	item, guess        int
	shared             int
	sameSpan, sameType bool
}

// compareMatch puts the same span first, then the most overlap, then the same type.
func compareMatch(a, b match) int {
	first := func(yes bool) int {
		if yes {
			return 0
		}
		return 1
	}
	return cmp.Or(first(a.sameSpan)-first(b.sameSpan), b.shared-a.shared, first(a.sameType)-first(b.sameType))
}

// appendMatches pairs a sentence's gold and predicted mentions one to one, best
// match first. Both lists are canonical, and their order settles ties.
func appendMatches(outcomes []outcome, task corpus.Task, sentence int, gold, predicted []corpus.Mention) []outcome {
	var matches []match
	for g := range gold {
		for p := range predicted {
			shared, same := overlap(gold[g].Spans, predicted[p].Spans), slices.Equal(gold[g].Spans, predicted[p].Spans)
			if shared > 0 || same {
				matches = append(matches, match{g, p, shared, same, gold[g].Type == predicted[p].Type})
			}
		}
	}
	slices.SortStableFunc(matches, compareMatch)

	// Every gold mention starts as missed, and every prediction as spurious.
	first := len(outcomes)
	for g := range gold {
		outcomes = append(outcomes, outcome{sentence: int32(sentence), item: int32(g), gold: typeClass(task, gold[g].Type)})
	}
	paired := make([]bool, len(predicted))
	for _, m := range matches {
		if o := &outcomes[first+m.item]; o.predicted == none && !paired[m.guess] {
			paired[m.guess] = true
			o.guess, o.predicted, o.inexact = int32(m.guess), typeClass(task, predicted[m.guess].Type), !m.sameSpan
		}
	}
	for p := range predicted {
		if !paired[p] {
			outcomes = append(outcomes, outcome{sentence: int32(sentence), guess: int32(p), predicted: typeClass(task, predicted[p].Type)})
		}
	}
	return outcomes
}
