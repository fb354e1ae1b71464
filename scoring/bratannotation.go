package scoring

import (
	"iter"
	"strings"
)

// An annotation is a line of a .ann file that should be a mention. It has no spans if it is malformed.
type annotation struct {
	line string
	mentionRecord
}

func annotations(text string) iter.Seq2[int, annotation] {
	return func(yield func(int, annotation) bool) {
		for number, line := range numberedLines(withLineFeeds(text)) {
			if strings.ContainsAny(line[:1], "REAMN#*") {
				continue // relations, events, attributes and notes
			}
			_, rest, _ := strings.Cut(line, "\t")
			rest, name, _ := strings.Cut(rest, "\t")
			label, offsets, _ := strings.Cut(rest, " ")
			spans, ok := parseSpans(offsets, ' ', false)
			if !ok || line[0] != 'T' {
				spans = nil
			}
			if !yield(number, annotation{line, mentionRecord{spans: spans, text: strings.TrimSpace(name), label: label}}) {
				return
			}
		}
	}
}

// misses reports whether the annotation gives a name that is not at its offsets in text.
func (a annotation) misses(text []rune) bool {
	if len(a.spans) != 1 || a.text == "" {
		return false
	}
	start := min(max(0, a.spans[0].Start), len(text))
	// The line's length bounds the work, and leaves room for spaces around the name.
	end := min(max(start, a.spans[0].End), len(text), start+len(a.line))
	return !strings.Contains(plainSpaces(string(text[start:end])), plainSpaces(a.text))
}

// countedText is the text that the offsets count through. They count its
// carriage returns, unless those came later, as Git on Windows adds them.
func countedText(text, ann string) string {
	bare := strings.ReplaceAll(text, "\r\n", "\n")
	if bare == text || len(text) > MaxLineLength {
		return text
	}
	with, without, votes := []rune(text), []rune(bare), 0
	for _, a := range annotations(ann) {
		if a.misses(with) {
			votes++
		}
		if a.misses(without) {
			votes--
		}
	}
	if votes > 0 {
		return bare
	}
	return text
}
