package scoring

import (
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
