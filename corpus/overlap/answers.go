package overlap

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// An answer is the text that a positive answer rests on: a stretch of one sentence, or one of each of two.
type answer []stretch

// A stretch counts from the start of its sentence.
type stretch struct {
	sentence int
	corpus.Span
}

// locate finds each of the answers that a task of this kind asks of a document.
func locate(doc *corpus.Document, gold corpus.Annotations, kind corpus.Kind) []answer {
	if len(doc.Bounds) == 0 {
		return nil
	}
	mentions := make([]stretch, len(doc.Mentions))
	// named has the first mention of each concept in each sentence that names it.
	named := map[string][]stretch{}
	var answers []answer
	for i, m := range doc.Mentions {
		mentions[i] = stretch{m.Sentence, extent(doc.InSentence(m).Spans)}
		if kind.AsksMentions() {
			answers = append(answers, answer{mentions[i]})
		}
		for _, id := range m.Concepts {
			if before := named[id]; len(before) == 0 || before[len(before)-1].sentence != m.Sentence {
				named[id] = append(before, mentions[i])
			}
		}
	}
	for _, concept := range gold.Concepts {
		answers = append(answers, answer{named[concept.ID][0]})
	}
	for _, r := range gold.Relations {
		if r.OfConcepts() {
			answers = append(answers, joinConcepts(named[r.Head.Concept], named[r.Tail.Concept]))
		} else {
			answers = append(answers, join(mentions[r.Head.Mention], mentions[r.Tail.Mention]))
		}
	}
	return answers
}

func extent(spans []corpus.Span) corpus.Span {
	whole := spans[0]
	for _, span := range spans {
		whole = whole.Union(span)
	}
	return whole
}

func join(a, b stretch) answer {
	if a.sentence != b.sentence {
		return answer{a, b}
	}
	return answer{{a.sentence, a.Union(b.Span)}}
}

// joinConcepts takes the first sentence that names both, or else their first mentions, or else the title.
func joinConcepts(heads, tails []stretch) answer {
	if len(heads) == 0 || len(tails) == 0 {
		return answer{{}}
	}
	bySentence := func(s stretch, sentence int) int { return s.sentence - sentence }
	for _, head := range heads {
		if at, ok := slices.BinarySearchFunc(tails, head.sentence, bySentence); ok {
			return join(head, tails[at])
		}
	}
	return join(heads[0], tails[0])
}
