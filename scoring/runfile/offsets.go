package runfile

import (
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// parseOffset takes 8.0 too, as data frames write it. Its 31 bits keep sums of offsets from overflow.
func parseOffset(text string) (int, bool) {
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(text), ".0"), 10, 31)
	return int(n), err == nil
}

// parseSpan takes negative and reversed spans too, so that they can be refused for what they are.
func parseSpan(startText, endText string, endIncluded bool) (corpus.Span, bool) {
	if isBlank(endText) {
		return corpus.Span{}, false
	}
	start, hasStart := parseOffset(startText)
	end, hasEnd := parseOffset(endText)
	return corpus.Span{Start: start, End: end + count(endIncluded)}, hasStart && hasEnd
}

// parseSpans reads offsets such as 80-85;95-120.
func parseSpans(text string, separator byte, endIncluded bool) ([]corpus.Span, bool) {
	var spans []corpus.Span
	for part := range strings.SplitSeq(text, ";") {
		part = strings.TrimSpace(part)
		// The search starts after a minus sign.
		cut := strings.IndexByte(part[min(1, len(part)):], separator) + 1
		if cut == 0 || len(spans) > MaxSpans {
			return spans, cut != 0
		}
		span, ok := parseSpan(part[:cut], part[cut+1:], endIncluded)
		if !ok {
			return nil, false
		}
		spans = append(spans, span)
	}
	return spans, true
}

func isOffsets(value string) bool {
	if value == "" || value[0] != '-' && (value[0] < '0' || value[0] > '9') {
		return false
	}
	_, ok := parseSpans(value, '-', true)
	return ok
}
