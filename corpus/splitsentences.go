package corpus

import (
	"slices"
	"strings"
	"unicode"
)

// SplitSentences finds the sentences of running text. Their spans count
// characters, and leave out the space between them.
//
// A sentence ends at a blank line. Unless a lower-case word comes next, it also
// ends at a line break, and at ".", "?" or "!" that closes no abbreviation.
//
// The ids and pairs of imported corpora rest on these cuts, so the same text must always be cut the same way.
func SplitSentences(text string) []Span {
	runes := []rune(text)
	var sentences []Span
	var last Span
	for _, word := range wordSpans(runes) {
		gap := runes[last.End:word.Start]
		if sentences == nil || endsSentence(runes[last.Start:last.End], gap, runes[word.Start:word.End]) {
			sentences = append(sentences, word)
		}
		sentences[len(sentences)-1].End = word.End
		last = word
	}
	return sentences
}

// wordSpans cuts text at white space.
func wordSpans(text []rune) []Span {
	var words []Span
	for i, r := range text {
		switch {
		case unicode.IsSpace(r):
		case i > 0 && !unicode.IsSpace(text[i-1]):
			words[len(words)-1].End++
		default:
			words = append(words, Span{i, i + 1})
		}
	}
	return words
}

func endsSentence(word, gap, next []rune) bool {
	breaks := max(strings.Count(string(gap), "\n"), strings.Count(string(gap), "\r"))
	if breaks > 1 {
		return true
	}
	// A name such as β-Corvalene or mRNA can open a sentence.
	if unicode.IsLower(next[0]) && !slices.ContainsFunc(next, unicode.IsUpper) {
		return false
	}
	bare := trimBrackets(string(word))
	if IsAbbreviation(bare) || strings.HasSuffix(bare, ",") {
		return false
	}
	return breaks == 1 || strings.HasSuffix(bare, ".") || strings.HasSuffix(bare, "?") || strings.HasSuffix(bare, "!")
}

// IsAbbreviation reports whether a word, with its full stop, is one that seldom ends a sentence.
func IsAbbreviation(word string) bool {
	switch strings.ToLower(trimBrackets(word)) {
	case "e.g.", "eg.", "i.e.", "ie.", "vs.", "cf.", "al.", "approx.", "ca.", "fig.", "figs.", "no.",
		"st.", "dr.", "prof.", "mr.", "mrs.", "u.s.", "i.v.", "i.p.", "i.m.", "s.c.", "p.o.":
		return true
	}
	return false
}

func trimBrackets(word string) string {
	return strings.TrimLeft(strings.TrimRight(word, `)]"'”’`), `(["'“‘`)
}
