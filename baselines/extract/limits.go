package extract

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/baselines/extract/plaintext"
	"github.com/ddiboard/ddiboard/corpus"
)

// Limits bound the work on one text. Lengths count characters.
type Limits struct {
	TextLength, SentenceLength int
	// Mentions is the most in one sentence. Pairs is the most in the whole text,
	// where n mentions of a sentence make n(n-1)/2.
	Mentions, Pairs int
	// Explained is how many interactions get their words, from the first on. More are no error.
	Explained int
}

// PageLimits are for a public page, which must answer at once.
func PageLimits() Limits {
	return Limits{TextLength: 5_000, SentenceLength: 1_000, Mentions: 40, Pairs: 1_000, Explained: 50}
}

// FileLimits are for someone who spends their own machine's time.
func FileLimits() Limits {
	return Limits{TextLength: 1_000_000, SentenceLength: 3_000, Mentions: 100, Pairs: 200_000, Explained: 2_000}
}

// A Reason is the kind of a Refusal.
type Reason string

// The reasons, in the order that they are checked.
const (
	TextTooLong     Reason = "text-too-long"
	NotText         Reason = "not-text"
	Empty           Reason = "empty"
	SentenceTooLong Reason = "sentence-too-long"
	TooManyMentions Reason = "too-many-mentions"
	TooManyPairs    Reason = "too-many-pairs"
)

// A Refusal says what is wrong with a text, and what to do, in words fit for whoever sent it.
type Refusal struct {
	Reason  Reason
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Check makes those checks of Extract that need neither a model nor sentences.
func (l Limits) Check(text string) error {
	switch {
	case utf8.RuneCountInString(text) > l.TextLength:
		message := fmt.Sprintf("the text is longer than the limit of %d characters: give it in parts", l.TextLength)
		return &Refusal{TextTooLong, message}
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return &Refusal{NotText, "this is not plain text in UTF-8: save it as that"}
	case plaintext.IsBlank(text):
		return &Refusal{Empty, "there is no text: give a sentence or a paragraph"}
	}
	return nil
}

func (l Limits) checkSentences(sentences []corpus.Sentence) error {
	for i, s := range sentences {
		if length := utf8.RuneCountInString(s.Text); length > l.SentenceLength {
			return &Refusal{SentenceTooLong, fmt.Sprintf(
				"%s has %d characters, and the limit is %d: divide it with a blank line",
				nameSentence(i, s), length, l.SentenceLength)}
		}
	}
	return nil
}

func (l Limits) checkMentions(sentences []corpus.Sentence, words corpus.Words) error {
	pairs := 0
	for i, s := range sentences {
		n := len(s.Mentions)
		if n > l.Mentions {
			message := fmt.Sprintf("%s names %d %s, and the limit is %d: shorten its lists",
				nameSentence(i, s), n, words.Mentions, l.Mentions)
			return &Refusal{TooManyMentions, message}
		}
		pairs += n * (n - 1) / 2
	}
	if pairs > l.Pairs {
		message := fmt.Sprintf(
			"the text has %d pairs of %s that share a sentence, and the limit is %d: give it in parts",
			pairs, words.Mentions, l.Pairs)
		return &Refusal{TooManyPairs, message}
	}
	return nil
}

func nameSentence(i int, s corpus.Sentence) string {
	return fmt.Sprintf("sentence %d (%.30q…)", i+1, s.Text)
}
