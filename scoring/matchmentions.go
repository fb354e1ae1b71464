package scoring

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

func compareSentence(a, b *corpus.Mention) int { return a.Sentence - b.Sentence }

func compareMention(a, b corpus.Mention) int {
	if a.Sentence != b.Sentence {
		return a.Sentence - b.Sentence
	}
	if bySpans := slices.CompareFunc(a.Spans, b.Spans, corpus.Span.Compare); bySpans != 0 {
		return bySpans
	}
	return cmp.Compare(a.Type, b.Type)
}

// sortedMentions also sorts each mention's spans, and leaves out repeats. It changes nothing that it is given.
func sortedMentions(mentions []corpus.Mention) []corpus.Mention {
	if alreadySorted(mentions) {
		return mentions
	}
	mentions = slices.Clone(mentions)
	for i, m := range mentions {
		mentions[i].Spans = slices.SortedFunc(slices.Values(m.Spans), corpus.Span.Compare)
	}
	slices.SortFunc(mentions, compareMention)
	return slices.CompactFunc(mentions, func(a, b corpus.Mention) bool { return compareMention(a, b) == 0 })
}

// alreadySorted holds for the mentions that a Reader gives, which saves a copy of each run.
func alreadySorted(mentions []corpus.Mention) bool {
	for i := range mentions {
		if !slices.IsSortedFunc(mentions[i].Spans, corpus.Span.Compare) {
			return false
		}
		if i > 0 && compareMention(mentions[i-1], mentions[i]) >= 0 {
			return false
		}
	}
	return true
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

// An overlapping is a gold mention and a prediction that could be matched.
type overlapping struct {
	goldAt, predictedAt int
	shared              int
	sameSpan, sameType  bool
}

// bestFirst puts the same span first, then the most overlap, then the same type.
func bestFirst(a, b overlapping) int {
	first := func(yes bool) int {
		if yes {
			return 0
		}
		return 1
	}
	return cmp.Or(first(a.sameSpan)-first(b.sameSpan), b.shared-a.shared, first(a.sameType)-first(b.sameType))
}

// overlappings lists those of one sentence, best first. The order of the mentions settles ties.
func overlappings(gold, predicted []corpus.Mention, inGold, inRun group) []overlapping {
	all := make([]overlapping, 0, inGold.end-inGold.start)
	for g := inGold.start; g < inGold.end; g++ {
		for p := inRun.start; p < inRun.end; p++ {
			shared := overlap(gold[g].Spans, predicted[p].Spans)
			sameSpan := slices.Equal(gold[g].Spans, predicted[p].Spans)
			if shared > 0 || sameSpan {
				all = append(all, overlapping{g, p, shared, sameSpan, gold[g].Type == predicted[p].Type})
			}
		}
	}
	slices.SortStableFunc(all, bestFirst)
	return all
}

// matchMentions matches a document's gold and predicted mentions one to one, a sentence at a time.
func matchMentions(task corpus.Task, gold, predicted []corpus.Mention) []outcome {
	outcomes := make([]outcome, 0, max(len(gold), len(predicted)))
	taken := make([]bool, len(predicted))
	for inGold, inRun := range groups(gold, predicted, compareSentence) {
		// Every gold mention starts as missed.
		first := len(outcomes)
		for g := inGold.start; g < inGold.end; g++ {
			outcomes = append(outcomes, outcome{match: match{gold: typeClass(task, gold[g].Type)}, goldAt: int32(g)})
		}
		for _, best := range overlappings(gold, predicted, inGold, inRun) {
			o := &outcomes[first+best.goldAt-inGold.start]
			p := best.predictedAt
			if o.predicted == none && !taken[p] {
				o.predicted = typeClass(task, predicted[p].Type)
				o.predictedAt = int32(p)
				o.inexact = !best.sameSpan
				taken[p] = true
			}
		}
		for p := inRun.start; p < inRun.end; p++ {
			if !taken[p] {
				spurious := match{predicted: typeClass(task, predicted[p].Type)}
				outcomes = append(outcomes, outcome{match: spurious, predictedAt: int32(p)})
			}
		}
	}
	return outcomes
}
