package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// offsetBits keeps sums of offsets far from overflow.
const offsetBits = 30

func parseSpan(start, end string) (Span, error) {
	s, startErr := strconv.ParseUint(wholeNumber(strings.TrimSpace(start)), 10, offsetBits)
	e, endErr := strconv.ParseUint(wholeNumber(strings.TrimSpace(end)), 10, offsetBits)
	if startErr != nil || endErr != nil || e < s {
		return Span{}, fmt.Errorf("%q to %q is not a span of characters", start, end)
	}
	return Span{int(s), int(e)}, nil
}

// wholeNumber writes 8.0 as 8. A data frame writes integers so when their column has a gap.
func wholeNumber(number string) string {
	if whole, fraction, _ := strings.Cut(number, "."); strings.Trim(fraction, "0") == "" {
		return whole
	}
	return number
}

// foundAt returns the text under the mention's spans, and whether that is its own.
func (m Mention) foundAt(text []rune) (found string, own bool) {
	found = covered(text, m.Spans, 0)
	return found, strings.EqualFold(found, m.Text) || strings.EqualFold(oneLine(found), oneLine(m.Text))
}

// A slip is a way in which offsets are often miscounted.
type slip int

const (
	countsUTF16 slip = iota
	countsBytes
	countsReturns
	countsFromOne
	countsFromDocument
	includesEnd
	slipCount
)

func (s slip) String() string {
	return [slipCount]string{
		"count UTF-16 units, as Java and JavaScript do, and not characters",
		"count bytes of UTF-8, and not characters",
		"count two characters for a line break that the text has as one",
		"count from 1, and not from 0",
		"count from the start of the document, and not of the sentence",
		"include their end, which a span must exclude",
	}[s]
}

// width is how far an offset moves on for a character.
func (s slip) width(r rune) int {
	switch {
	case s == countsUTF16:
		return utf16.RuneLen(r)
	case s == countsBytes:
		return utf8.RuneLen(r)
	case s == countsReturns && r == '\n':
		return 2
	}
	return 1
}

// An offsetTally counts the mentions that state their text, those whose offsets
// miss it, and of those the ones that each slip would explain.
type offsetTally struct {
	stated, missed int
	explained      [slipCount]int
}

// check tallies the mentions of a text that starts at offset before in its document.
func (t *offsetTally) check(text []rune, before int, mentions []Mention) {
	var missed []Mention
	for _, m := range mentions {
		if m.Text == "" {
			continue
		}
		t.stated++
		if _, own := m.foundAt(text); !own {
			missed = append(missed, m)
		}
	}
	if len(missed) == 0 {
		return
	}
	t.missed += len(missed)
	for s := range slipCount {
		offsets := s.offsets(text, before)
		for _, m := range missed {
			if s.explains(m, text, offsets) {
				t.explained[s]++
			}
		}
	}
}

// offsets gives each character the offset that it has under the slip.
func (s slip) offsets(text []rune, before int) []int {
	next := 0
	switch s {
	case countsFromOne:
		next = 1
	case countsFromDocument:
		next = before
	}
	offsets := make([]int, len(text))
	for i, r := range text {
		offsets[i] = next
		next += s.width(r)
	}
	return offsets
}

func (s slip) explains(m Mention, text []rune, offsets []int) bool {
	if s == includesEnd {
		return strings.EqualFold(covered(text, m.Spans, 1), m.Text)
	}
	// The start alone is tested, since XML offsets that all miss do not show whether they include their end.
	start, found := slices.BinarySearch(offsets, m.Spans[0].Start)
	if !found || start == m.Spans[0].Start {
		return false
	}
	whole := Span{start, start + utf8.RuneCountInString(m.Text)}
	return strings.EqualFold(covered(text, []Span{whole}, 0), m.Text)
}

func (t *offsetTally) add(other offsetTally) {
	t.stated += other.stated
	t.missed += other.missed
	for s, n := range other.explained {
		t.explained[s] += n
	}
}

func (t *offsetTally) mostMiss() bool { return 2*t.missed > t.stated }

// cause names the slip that explains half of the misses, if one does.
func (t *offsetTally) cause() string {
	most := slices.Max(t.explained[:])
	if most == 0 || 2*most < t.missed {
		return ""
	}
	return "the offsets seem to " + slip(slices.Index(t.explained[:], most)).String()
}

// tallyOffsets is for a document whose offsets count from the start of each sentence.
func (d *Document) tallyOffsets() (tally offsetTally) {
	before := 0
	for _, sentence := range d.Sentences {
		text := []rune(sentence.Text)
		tally.check(text, before, sentence.Mentions)
		before += len(text) + len(" ")
	}
	return tally
}
