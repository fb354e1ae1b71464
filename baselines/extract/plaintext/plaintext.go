// Package plaintext finds the sentences of text as people paste it: from a
// PDF, a web page, a mail or their own notes. It knows no model.
package plaintext

import (
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Sentence is a part of the given text, made fit for a model to read.
type Sentence struct {
	// Text is on one line, with its words whole and no invisible character.
	Text string
	// Span is its place in the given text, in characters.
	Span corpus.Span

	// origins has the place in the given text of each character of Text.
	origins []int
}

// Locate turns a span of s.Text into one of the given text, counted from the sentence's start.
func (s Sentence) Locate(span corpus.Span) corpus.Span {
	return corpus.Span{Start: s.origins[span.Start] - s.Span.Start, End: s.origins[span.End-1] + 1 - s.Span.Start}
}

// Sentences cuts a text into sentences. known reports whether a string in lower
// case is a word, which tells "theo-" "phylline" from "beta-" "blockers" at a line's end.
func Sentences(given string, known func(word string) bool) []Sentence {
	whole := mendWords(tidy(given), known)
	var sentences []Sentence
	for _, block := range splitBlocks(whole) {
		start := 0
		for _, end := range sentenceEnds(block.chars) {
			if part := block.slice(start, end).trim(); part.chars != "" {
				sentences = append(sentences, part.sentence())
			}
			start = end
		}
	}
	return sentences
}

// IsBlank reports whether a text has nothing to see.
func IsBlank(given string) bool {
	return !strings.ContainsFunc(given, func(r rune) bool { return !unicode.IsSpace(r) && !invisible(r) })
}

// A text remembers, for each of its bytes, which character of the given text it came from.
type text struct {
	chars   string
	origins []int
}

func (t text) slice(start, end int) text { return text{t.chars[start:end], t.origins[start:end]} }

func (t text) trim() text {
	end := len(strings.TrimRightFunc(t.chars, unicode.IsSpace))
	start := end - len(strings.TrimLeftFunc(t.chars[:end], unicode.IsSpace))
	return t.slice(start, end)
}

func (t text) sentence() Sentence {
	s := Sentence{Text: t.chars}
	for i := range t.chars {
		s.origins = append(s.origins, t.origins[i])
	}
	s.Span = corpus.Span{Start: s.origins[0], End: s.origins[len(s.origins)-1] + 1}
	return s
}

// A builder puts a text together.
type builder struct {
	chars   strings.Builder
	origins []int
}

func (b *builder) add(t text) {
	b.chars.WriteString(t.chars)
	b.origins = append(b.origins, t.origins...)
}

// addFor adds chars in place of the given text's character at origin.
func (b *builder) addFor(origin int, chars string) {
	b.chars.WriteString(chars)
	for range len(chars) {
		b.origins = append(b.origins, origin)
	}
}

func (b *builder) text() text { return text{b.chars.String(), b.origins} }

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
