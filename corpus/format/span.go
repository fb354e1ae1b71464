package format

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxSpans bounds the memory that one mention takes. Callers may allow fewer.
const MaxSpans = 10_000

// A Span counts characters, and excludes its end. It may be negative or reversed, so that it can be refused as that.
type Span struct{ Start, End int }

// Check returns an error for a span that no text could have.
func (s Span) Check() error {
	if s.Start < 0 || s.End < s.Start {
		return notASpan(strconv.Itoa(s.Start), strconv.Itoa(s.End))
	}
	return nil
}

// ParseSpan reads two offsets.
func ParseSpan(startText, endText string) (Span, error) {
	start, hasStart := ParseOffset(startText)
	end, hasEnd := ParseOffset(endText)
	if !hasStart || !hasEnd {
		return Span{}, notASpan(startText, endText)
	}
	return Span{start, end}, nil
}

func notASpan(start, end string) error {
	return fmt.Errorf("%q to %q is not a span of characters", start, end)
}

// ParseOffset takes 8.0 too, as a data frame writes integers when their column has a gap.
func ParseOffset(text string) (int, bool) {
	const bits = 31 // which keeps sums of offsets from overflow
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	if strings.Trim(fraction, "0") != "" {
		return 0, false
	}
	n, err := strconv.ParseInt(whole, 10, bits)
	return int(n), err == nil
}
