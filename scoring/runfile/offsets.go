package runfile

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// parseSpan takes negative and reversed spans too, so that they can be refused for what they are.
func parseSpan(startText, endText string, endIncluded bool) (corpus.Span, bool) {
	if endText == absent || endText == "" {
		return corpus.Span{}, false // most rows have no such field, and a failed parse allocates
	}
	start, hasStart := format.ParseOffset(startText)
	end, hasEnd := format.ParseOffset(endText)
	return corpus.Span{Start: start, End: end + oneIf(endIncluded)}, hasStart && hasEnd
}

// parseSpans reads offsets such as 80-85;95-120.
func parseSpans(text string, endIncluded bool) ([]corpus.Span, bool) {
	var spans []corpus.Span
	for part := range strings.SplitSeq(text, ";") {
		part = strings.TrimSpace(part)
		// The search starts after a minus sign.
		cut := strings.IndexByte(part[min(1, len(part)):], '-') + 1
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
	_, ok := parseSpans(value, true)
	return ok
}
