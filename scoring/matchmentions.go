package scoring

import (
	"cmp"
	"iter"
	"math"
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

// inStandardForm sorts each mention's spans. In a running text it also takes a mention's sentence
// from its offsets, so that they alone tell it from others. It changes nothing that it is given.
func inStandardForm(mentions []corpus.Mention, doc *corpus.Document, runningText bool) []corpus.Mention {
	unsorted := func(m corpus.Mention) bool { return !slices.IsSortedFunc(m.Spans, corpus.Span.Compare) }
	misplaced := func(m corpus.Mention) bool { return runningText && m.Sentence != doc.SentenceAt(m.Spans[0].Start) }
	if !slices.ContainsFunc(mentions, unsorted) && !slices.ContainsFunc(mentions, misplaced) {
		return mentions
	}
	mentions = slices.Clone(mentions)
	for i := range mentions {
		m := &mentions[i]
		if unsorted(*m) {
			m.Spans = slices.SortedFunc(slices.Values(m.Spans), corpus.Span.Compare)
		}
		if runningText {
			m.Sentence = doc.SentenceAt(m.Spans[0].Start)
		}
	}
	return mentions
}

// sortedMentions leaves out repeats. It changes nothing that it is given.
func sortedMentions(mentions []corpus.Mention) []corpus.Mention {
	if alreadySorted(mentions) {
		return mentions
	}
	mentions = slices.Clone(mentions)
	slices.SortFunc(mentions, compareMention)
	return slices.CompactFunc(mentions, func(a, b corpus.Mention) bool { return compareMention(a, b) == 0 })
}

// alreadySorted holds for the mentions that a Reader gives, which saves a copy of each run.
func alreadySorted(mentions []corpus.Mention) bool {
	for i := 1; i < len(mentions); i++ {
		if compareMention(mentions[i-1], mentions[i]) >= 0 {
			return false
		}
	}
	return true
}

// extent runs from a mention's first character to its last.
func extent(m *corpus.Mention) corpus.Span {
	whole := m.Spans[0]
	for _, span := range m.Spans[1:] {
		whole = whole.Union(span)
	}
	return whole
}

// stretches walks two sorted lists of mentions together, and yields groups that overlap no other group.
func stretches(a, b []corpus.Mention) iter.Seq2[group, group] {
	return func(yield func(group, group) bool) {
		var inA, inB group
		for inA.end < len(a) || inB.end < len(b) {
			inA.start, inB.start = inA.end, inB.end
			end := min(startAt(a, inA.end), startAt(b, inB.end))
			for min(startAt(a, inA.end), startAt(b, inB.end)) <= end {
				if startAt(a, inA.end) <= end {
					end = max(end, extent(&a[inA.end]).End)
					inA.end++
				} else {
					end = max(end, extent(&b[inB.end]).End)
					inB.end++
				}
			}
			if !yield(inA, inB) {
				return
			}
		}
	}
}

// startAt is where the ith mention starts. After the last one, that is beyond any text.
func startAt(mentions []corpus.Mention, i int) int {
	if i == len(mentions) {
		return math.MaxInt
	}
	return mentions[i].Spans[0].Start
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
	return cmp.Or(trueFirst(a.sameSpan, b.sameSpan), b.shared-a.shared, trueFirst(a.sameType, b.sameType))
}

// overlappings lists those of one group, best first. The order of the mentions settles ties.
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

// matchMentions matches a document's gold and predicted mentions one to one.
// Unless the text is running, two mentions must be of one sentence.
func matchMentions(types []string, gold, predicted []corpus.Mention, runningText bool) []outcome {
	outcomes := make([]outcome, 0, max(len(gold), len(predicted)))
	taken := make([]bool, len(predicted))
	matchGroup := func(inGold, inRun group) {
		// Every gold mention starts as missed.
		first := len(outcomes)
		for g := inGold.start; g < inGold.end; g++ {
			outcomes = append(outcomes, outcome{match: match{gold: classAmong(types, gold[g].Type)}, goldAt: int32(g)})
		}
		for _, best := range overlappings(gold, predicted, inGold, inRun) {
			o := &outcomes[first+best.goldAt-inGold.start]
			p := best.predictedAt
			if o.predicted == none && !taken[p] {
				o.predicted = classAmong(types, predicted[p].Type)
				o.predictedAt = int32(p)
				o.inexact = !best.sameSpan
				taken[p] = true
			}
		}
		for p := inRun.start; p < inRun.end; p++ {
			if !taken[p] {
				spurious := match{predicted: classAmong(types, predicted[p].Type)}
				outcomes = append(outcomes, outcome{match: spurious, predictedAt: int32(p)})
			}
		}
	}
	if runningText {
		for inGold, inRun := range stretches(gold, predicted) {
			matchGroup(inGold, inRun)
		}
		return outcomes
	}
	for inGold, inRun := range groups(gold, predicted, compareSentence) {
		matchGroup(inGold, inRun)
	}
	return outcomes
}
