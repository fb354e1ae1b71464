// Package prep prepares sentences for the baselines as section 4 of Putelli et
// al. (2019) does: tokens, tags, blinding, offsets and the negative filter. It
// never sees a label.
package prep

import (
	"strings"
	"sync"
	"unicode"

	"github.com/jdkato/prose/v3/tag"

	"github.com/ddiboard/ddiboard/corpus"
)

// The words that stand for mentions and numbers. Every other word is in lower
// case, so none can be mistaken for these.
const (
	PairDrug1 = "PairDrug1"
	PairDrug2 = "PairDrug2"
	NoPair    = "NoPair"
	Drug      = "Drug"
	Number    = "Number"
)

// A Token is a word, a number, a mark or a whole mention.
type Token struct {
	// Text is as written.
	Text string
	// Word is what a model reads: Text in lower case, or one of the words above.
	Word string
	// Tag is a Penn Treebank part of speech.
	Tag string
	// Type is a mention's, once Generalize has set it.
	Type string
	corpus.Span
}

// IsMention reports whether the token stands for a mention, candidate or not.
func (t Token) IsMention() bool {
	return t.Word == Drug || t.Word == PairDrug1 || t.Word == PairDrug2 || t.Word == NoPair
}

// Tokenize cuts text into runs of letters and digits, and single marks. A
// decimal number stays whole. The tokens have no tags.
func Tokenize(text string) []Token {
	runes := []rune(text)
	return appendTokens(make([]Token, 0, len(runes)/5+4), runes, 0, len(runes))
}

func appendTokens(tokens []Token, text []rune, start, limit int) []Token {
	for start < limit {
		if unicode.IsSpace(text[start]) {
			start++
			continue
		}
		end := start + 1
		for inWord(text[start]) && end < limit && (inWord(text[end]) || isDecimalPoint(text[:limit], end)) {
			end++
		}
		written := string(text[start:end])
		word := strings.ToLower(written)
		if unicode.IsDigit(text[start]) && !strings.ContainsFunc(word, unicode.IsLetter) {
			word = Number
		}
		tokens = append(tokens, Token{Text: written, Word: word, Span: corpus.Span{Start: start, End: end}})
		start = end
	}
	return tokens
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func isDecimalPoint(text []rune, i int) bool {
	return text[i] == '.' && i+1 < len(text) && unicode.IsDigit(text[i-1]) && unicode.IsDigit(text[i+1])
}

// TaggerCredit is the attribution that the licence of the compiled-in tagger model asks for.
const TaggerCredit = "Part-of-speech tags come from the English model of prose, by Joseph Kato " +
	"(https://github.com/jdkato/prose), which is included unchanged. It was trained on the " +
	"Universal Dependencies English Web Treebank (Silveira et al. 2014; annotations © The " +
	"Board of Trustees of The Leland Stanford Junior University), under CC BY-SA 4.0 " +
	"(https://creativecommons.org/licenses/by-sa/4.0/)."

var tagger = sync.OnceValue(func() *tag.Tagger {
	english, err := tag.New()
	if err != nil {
		panic(err) // the model is compiled in
	}
	return english
})

// Tag gives the tokens of one sentence their parts of speech.
func Tag(tokens []Token) {
	words := make([]tag.Token, len(tokens))
	for i, token := range tokens {
		words[i].Text = token.Text
		if token.Word == Drug {
			// The tagger knows few drug names, and guesses badly from their endings.
			words[i].Text = "drug"
		}
	}
	tagger().TagTokens(words)
	for i := range tokens {
		tokens[i].Tag = words[i].Tag
	}
}
