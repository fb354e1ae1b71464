package prep

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Sentence is tagged tokens in which each mention is one token, Drug.
type Sentence struct {
	Tokens []Token
	// At is the token of each mention.
	At []int
	// Names has the PlainName of each mention.
	Names []string
	// Lists has, for each token, the coordinate list that it is in. A token in
	// no list is alone in its range.
	Lists []Range
}

// A Range is the tokens from First to Last, both included.
type Range struct{ First, Last int }

// NewSentence prepares one sentence.
func NewSentence(source *corpus.Sentence) *Sentence {
	text := []rune(source.Text)
	anchors := make([]corpus.Span, len(source.Mentions))
	order := make([]int, len(anchors))
	for m := range anchors {
		span := anchor(source.Mentions, m)
		start := min(max(span.Start, 0), len(text))
		anchors[m] = corpus.Span{Start: start, End: min(max(span.End, start), len(text))}
		order[m] = m
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(anchors[a].Start, anchors[b].Start) })

	s := &Sentence{
		Tokens: make([]Token, 0, len(text)/5+4),
		At:     make([]int, len(anchors)),
		Names:  make([]string, len(anchors)),
	}
	next := 0
	for _, m := range order {
		span := anchors[m]
		s.Tokens = appendTokens(s.Tokens, text, next, span.Start)
		s.At[m] = len(s.Tokens)
		s.Names[m] = PlainName(source.Mentions[m].Text)
		s.Tokens = append(s.Tokens, Token{Text: string(text[span.Start:span.End]), Word: Drug, Span: span})
		next = max(next, span.End)
	}
	s.Tokens = appendTokens(s.Tokens, text, next, len(text))
	Tag(s.Tokens)
	s.Lists = findLists(s.Tokens)
	return s
}

// ListSize is the number of mentions in the list of mention m, itself included.
func (s *Sentence) ListSize(m int) (size int) {
	for _, at := range s.At {
		if s.Lists[at] == s.Lists[s.At[m]] {
			size++
		}
	}
	return size
}

// anchor is the span that stands for mention m. Of "loop ... diuretics" beside
// "thiazide diuretics", that is the part which no other mention shares.
func anchor(mentions []corpus.Mention, m int) corpus.Span {
	spans := mentions[m].Spans
	if len(spans) == 0 {
		return corpus.Span{}
	}
	if len(spans) > 1 {
		for _, span := range spans {
			sharing := 0
			for _, other := range mentions {
				if slices.ContainsFunc(other.Spans, func(s corpus.Span) bool { return overlap(s, span) }) {
					sharing++
				}
			}
			if sharing == 1 {
				return span
			}
		}
	}
	return spans[0]
}

func overlap(a, b corpus.Span) bool { return a.Start < b.End && b.Start < a.End }

// PlainName is a name in lower case, without spaces and marks.
func PlainName(text string) string {
	return strings.Map(func(r rune) rune {
		if inWord(r) {
			return r
		}
		return -1
	}, strings.ToLower(text))
}
