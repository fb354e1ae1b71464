// Package chunk reads mentions as runs of tokens, for the baselines of an
// entities task. It knows no particular baseline.
package chunk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A Chunk is a mention as a run of tokens.
type Chunk struct {
	prep.Range
	Type string
}

// A Sentence is tokens, without tags, and the chunks among them.
type Sentence struct {
	Text   string
	Tokens []prep.Token
	// Words has each token in lower case. Unlike Token.Word, it keeps numbers apart.
	Words []string
	// Chunks are in order, and share no token.
	Chunks []Chunk
}

// Read tokenizes a document. A mention widens to whole tokens. Left out are
// those that no chunk can stand for: a discontinuous one, the shorter of two
// that overlap, and one whose type is not among types.
func Read(document *corpus.Document, types []string) []Sentence {
	sentences := make([]Sentence, len(document.Bounds))
	for i, source := range document.Sentences() {
		s := Sentence{Text: source.Text, Tokens: prep.Tokenize(source.Text)}
		s.Words = make([]string, len(s.Tokens))
		for t, token := range s.Tokens {
			s.Words[t] = strings.ToLower(token.Text)
		}
		var chunks []Chunk
		for _, mention := range source.Mentions {
			if len(mention.Spans) != 1 || !slices.Contains(types, mention.Type) {
				continue
			}
			if r := s.cover(mention.Spans[0]); r.First <= r.Last {
				chunks = append(chunks, Chunk{r, mention.Type})
			}
		}
		slices.SortStableFunc(chunks, func(a, b Chunk) int { return cmp.Compare(b.Last-b.First, a.Last-a.First) })
		s.Chunks = s.Disjoint(chunks)
		sentences[i] = s
	}
	return sentences
}

// ReadWords is Read without the Tokens, which are most of the size, for a caller that holds a whole split.
func ReadWords(document *corpus.Document, types []string) []Sentence {
	sentences := Read(document, types)
	for i := range sentences {
		sentences[i].Tokens = nil
	}
	return sentences
}

// cover is the tokens that a span touches. If there is none, First is past Last.
func (s *Sentence) cover(span corpus.Span) prep.Range {
	first, _ := slices.BinarySearchFunc(s.Tokens, span.Start+1, func(t prep.Token, at int) int { return t.End - at })
	next, _ := slices.BinarySearchFunc(s.Tokens, span.End, func(t prep.Token, at int) int { return t.Start - at })
	return prep.Range{First: first, Last: next - 1}
}

// Disjoint takes each chunk that overlaps none taken before it, and returns
// them in the order of the sentence.
func (s *Sentence) Disjoint(chunks []Chunk) []Chunk {
	var kept []Chunk
	taken := make([]bool, len(s.Tokens))
	for _, c := range chunks {
		if !slices.Contains(taken[c.First:c.Last+1], true) {
			kept = append(kept, c)
			for i := c.First; i <= c.Last; i++ {
				taken[i] = true
			}
		}
	}
	slices.SortFunc(kept, func(a, b Chunk) int { return cmp.Compare(a.First, b.First) })
	return kept
}

// Name is the words of a range with a space between them, whatever their case and spacing in the text.
func (s *Sentence) Name(r prep.Range) string { return strings.Join(s.Words[r.First:r.Last+1], " ") }

// Mentions turns chunks of the sentence back into mentions.
func (s *Sentence) Mentions(chunks []Chunk) []corpus.Mention {
	text := []rune(s.Text)
	var mentions []corpus.Mention
	for _, c := range chunks {
		span := corpus.Span{Start: s.Tokens[c.First].Start, End: s.Tokens[c.Last].End}
		mention := corpus.Mention{Spans: []corpus.Span{span}, Text: string(text[span.Start:span.End]), Type: c.Type}
		mentions = append(mentions, mention)
	}
	return mentions
}
