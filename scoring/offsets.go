package scoring

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// An offsetCheck compares a run's spans with the text that the run itself gives for them.
type offsetCheck struct {
	// pastEnd counts the spans that leave their sentence, the first of them at firstPastEnd.
	pastEnd      int
	firstPastEnd runfile.Place
	// withText counts the mentions that give their text, and missed those whose spans do not cover it.
	withText, missed int
	firstMiss        string
	// causes counts the misses that each cause explains.
	causes [missCauses]int
}

// A missCause is a common reason why offsets miss their text.
type missCause int

const (
	countedInBytes missCause = iota
	startsAtSpace
	endTooLate
	endTooEarly
	countedFromOne
	missCauses
)

var missAdvice = [missCauses]string{
	countedInBytes: "seem to count bytes. Offsets count characters",
	startsAtSpace:  "start at a space, as some tokenizers' offsets do: start at the first letter",
	endTooLate: "end one character late. " +
		"The end seems to be excluded, but this layout includes it: subtract 1 from each end",
	endTooEarly: "end one character early. " +
		"The end seems to be included, but this layout excludes it: add 1 to each end",
	countedFromOne: "seem to count from 1. Offsets count from 0: subtract 1 from each start and end",
}

// wordPiece starts a token that BERT cut from the middle of a word.
const wordPiece = "##"

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
}

// withoutSpaces is what a text and a tokenizer's copy of it have in common.
func withoutSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, text)
}

// fits reports whether a span covers a text, and no space around it.
func fits(sentence string, start, end int, text string) bool {
	covered := spanText(sentence, corpus.Span{Start: start, End: end})
	if start < 0 || utf8.RuneCountInString(covered) != end-start || strings.TrimSpace(covered) != covered {
		return false
	}
	if covered == text || wordPiece+covered == text {
		return true
	}
	return strings.EqualFold(withoutSpaces(covered), withoutSpaces(text))
}

// fitsParts takes the text of the parts, or of all from the first to the last, as corpora write either.
func fitsParts(sentence string, spans []corpus.Span, text string) bool {
	return strings.EqualFold(withoutSpaces(spanText(sentence, spans...)), withoutSpaces(text)) ||
		fits(sentence, spans[0].Start, spans[len(spans)-1].End, text)
}

// countsBytes reports whether a mention's text is at its offsets when they are taken for bytes.
func countsBytes(text string, m runfile.Mention) bool {
	span := m.Spans[0]
	return span.End <= len(text) && text[span.Start:span.End] == m.Text
}

func (c *offsetCheck) examine(in *indexedSentence, m runfile.Mention, inBytes bool) {
	sentence := in.reach
	start, end := m.Spans[0].Start, m.Spans[len(m.Spans)-1].End
	if end > utf8.RuneCountInString(sentence) {
		c.pastEnd++
		if c.pastEnd == 1 {
			c.firstPastEnd = m.At
		}
	}
	// A record may give its sentence's text in place of its own.
	if m.Text == "" || m.Text == strings.TrimSpace(in.Text) && m.Text != spanText(sentence, m.Spans...) {
		return
	}
	c.withText++
	if fits(sentence, start, end, m.Text) || len(m.Spans) > 1 && fitsParts(sentence, m.Spans, m.Text) {
		return
	}
	covered := spanText(sentence, m.Spans...)
	c.missed++
	if c.missed == 1 {
		c.firstMiss = fmt.Sprintf("On %s, the offsets of %s cover %s.",
			m.At, runfile.Quoted(m.Text), runfile.Quoted(covered))
	}
	if len(m.Spans) > 1 {
		return
	}
	switch {
	case inBytes:
		c.causes[countedInBytes]++
	case strings.HasPrefix(covered, " ") && fits(sentence, start+1, end, m.Text):
		c.causes[startsAtSpace]++
	case fits(sentence, start, end-1, m.Text):
		c.causes[endTooLate]++
	case fits(sentence, start, end+1, m.Text):
		c.causes[endTooEarly]++
	case fits(sentence, start-1, end-1, m.Text):
		c.causes[countedFromOne]++
	}
}

func (r *reading) noticeOffsets() {
	c := &r.mentions.offsets
	if c.missed > 0 {
		advice := ""
		for cause, n := range c.causes {
			if n == c.missed {
				advice = " They " + missAdvice[cause] + "."
			} else if 2*n > c.missed {
				advice = " Most " + missAdvice[cause] + "."
			}
		}
		r.notice("%d of %d spans miss their own text, and are scored as written.%s %s",
			c.missed, c.withText, advice, c.firstMiss)
		r.warn("%d of %d spans miss their own text.", c.missed, c.withText)
	}
	if c.pastEnd > 0 {
		r.notice("Scored as written: %s past the end of the %s, the first on %s.",
			runfile.Plural(c.pastEnd, "span"), r.textUnit(), c.firstPastEnd)
	}
}

// EndsIncluded reports whether most of the mentions' end offsets are those of their last character.
// It goes by their own text or, without that, by where words end.
func (r *reading) EndsIncluded(mentions []runfile.Mention) bool {
	votes := 0
	for _, m := range mentions {
		sentence, span := r.countedThrough(m), m.Spans[0]
		excluded := fits(sentence, span.Start, span.End, m.Text)
		included := fits(sentence, span.Start, span.End+1, m.Text)
		if !excluded && !included {
			excluded = endsWord(sentence, span.End)
			included = endsWord(sentence, span.End+1)
		}
		if included && !excluded {
			votes++
		} else if excluded && !included {
			votes--
		}
	}
	return votes > 0
}

// countedThrough returns the text of a mention's offsets, which is empty if the split lacks it.
func (r *reading) countedThrough(m runfile.Mention) string {
	if position, found := r.index.sentenceIDs.find(m.Sentence); found {
		return r.index.sentences[position].reach
	}
	if d, found := r.index.findDocument(m.Document); found {
		return r.index.documents[d].Text
	}
	return ""
}

func endsWord(sentence string, end int) bool {
	at := corpus.ByteOffset(sentence, end)
	last, _ := utf8.DecodeLastRuneInString(sentence[:at])
	next, _ := utf8.DecodeRuneInString(sentence[at:])
	return isWordCharacter(last) && !isWordCharacter(next)
}
