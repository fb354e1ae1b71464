package scoring

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// spanText joins with spaces what the spans cover, as far as they lie in the text.
func spanText(text string, spans ...corpus.Span) string {
	parts := make([]string, 0, 2)
	for _, span := range spans {
		rest := text[corpus.ByteOffset(text, span.Start):]
		parts = append(parts, rest[:corpus.ByteOffset(rest, span.End-span.Start)])
	}
	return strings.Join(parts, " ")
}

// formatSpans writes spans as task 9.1 does, ends included: 80-85;95-120.
func formatSpans(spans []corpus.Span) string {
	text := make([]byte, 0, 32)
	for i, span := range spans {
		if i > 0 {
			text = append(text, ';')
		}
		text = strconv.AppendInt(text, int64(span.Start), 10)
		text = append(text, '-')
		text = strconv.AppendInt(text, int64(span.End-1), 10)
	}
	return string(text)
}

// A Mark says why a segment is highlighted. Plain text has the empty Mark.
type Mark string

// The marks of a pair, then those of a mention.
const (
	MarkE1        Mark = "e1"
	MarkE2        Mark = "e2"
	MarkGold      Mark = "gold"
	MarkPredicted Mark = "predicted"
	// MarkBoth is where the two drugs, or the gold and the prediction, overlap.
	MarkBoth Mark = "both"
)

// A Segment is a piece of a sentence. In order, the segments spell the whole sentence.
type Segment struct {
	Text string `json:"text"`
	Mark Mark   `json:"mark,omitempty"`
}

func segments(text string, first, second []corpus.Span, firstMark, secondMark Mark) []Segment {
	var all []Segment
	start, position, current := 0, 0, Mark("")
	covers := func(span corpus.Span) bool { return span.Start <= position && position < span.End }
	for offset := range text {
		var mark Mark
		inFirst := slices.ContainsFunc(first, covers)
		inSecond := slices.ContainsFunc(second, covers)
		switch {
		case inFirst && inSecond:
			mark = MarkBoth
		case inFirst:
			mark = firstMark
		case inSecond:
			mark = secondMark
		}
		if mark != current && offset > start {
			all = append(all, Segment{text[start:offset], current})
			start = offset
		}
		current = mark
		position++
	}
	return append(all, Segment{text[start:], current})
}
