package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// MaxSpans bounds the memory that one mention takes. Callers may allow fewer.
const MaxSpans = 10_000

// ParseOffset reads a whole number, which may be negative.
func ParseOffset(text string) (int, bool) {
	const bits = 31 // which keeps sums of offsets from overflow
	offset, err := strconv.ParseInt(WholeNumber(strings.TrimSpace(text)), 10, bits)
	return int(offset), err == nil
}

// parseSpan reads any two offsets.
func parseSpan(startText, endText string) (corpus.Span, error) {
	start, hasStart := ParseOffset(startText)
	end, hasEnd := ParseOffset(endText)
	if !hasStart || !hasEnd {
		return corpus.Span{}, notASpan(startText, endText)
	}
	return corpus.Span{Start: start, End: end}, nil
}

// parsePossibleSpan also refuses a span that no text could have.
func parsePossibleSpan(startText, endText string) (corpus.Span, error) {
	span, err := parseSpan(startText, endText)
	if err != nil {
		return corpus.Span{}, err
	}
	if !isPossible(span) {
		return corpus.Span{}, notASpan(startText, endText)
	}
	return span, nil
}

func isPossible(span corpus.Span) bool { return 0 <= span.Start && span.Start <= span.End }

func notASpan(start, end string) error {
	return fmt.Errorf("%q to %q is not a span of characters", start, end)
}

// WholeNumber writes 8.0 as 8. A data frame writes integers so when their column has a gap.
func WholeNumber(number string) string {
	whole, fraction, _ := strings.Cut(number, ".")
	if strings.Trim(fraction, "0") == "" {
		return whole
	}
	return number
}

// IncludingEnds returns the spans that were meant, if these were written with the offset of their last character.
func IncludingEnds(spans []corpus.Span) []corpus.Span {
	spans = slices.Clone(spans)
	for i := range spans {
		spans[i].End++
	}
	return spans
}

// spansHold reports whether the text under the spans is that of the mention.
func spansHold(text []rune, spans []corpus.Span, mention string) bool {
	return strings.EqualFold(corpus.TextUnder(text, spans), mention)
}
