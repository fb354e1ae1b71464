package importer

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// coversOwnText reports whether the mention's spans hold the text that it states, but for case and spacing.
func coversOwnText(m corpus.Mention, text []rune) bool {
	found := corpus.TextUnder(text, m.Spans)
	if strings.EqualFold(found, m.Text) {
		return true
	}
	return slices.EqualFunc(strings.Fields(found), strings.Fields(m.Text), strings.EqualFold)
}

// A miscount is a way in which offsets are often miscounted.
type miscount int

const (
	countsUTF16 miscount = iota
	countsBytes
	countsReturns
	countsFromOne
	countsFromDocument
	includesEnd
	miscountKinds
)

func (c miscount) String() string {
	return [miscountKinds]string{
		"count UTF-16 units, as Java and JavaScript do, and not characters",
		"count bytes of UTF-8, and not characters",
		"count two characters for a line break that the text has as one",
		"count from 1, and not from 0",
		"count from the start of the document, and not of the sentence",
		"include their end, which a span must exclude",
	}[c]
}

// width is how far an offset moves on for a character.
func (c miscount) width(r rune) int {
	switch {
	case c == countsUTF16:
		return utf16.RuneLen(r)
	case c == countsBytes:
		return utf8.RuneLen(r)
	case c == countsReturns && r == '\n':
		return 2
	}
	return 1
}

// An offsetTally counts the mentions that state their text, those whose offsets
// miss it, and of those the ones that each miscount would explain.
type offsetTally struct {
	stated, missed int
	explained      [miscountKinds]int
}

// check tallies the mentions of a text that starts at offset before in its document.
func (t *offsetTally) check(text []rune, before int, mentions []corpus.Mention) {
	var missed []corpus.Mention
	for _, m := range mentions {
		if m.Text == "" {
			continue
		}
		t.stated++
		if !coversOwnText(m, text) {
			missed = append(missed, m)
		}
	}
	if len(missed) == 0 {
		return
	}
	t.missed += len(missed)
	for c := range miscountKinds {
		offsets := c.offsets(text, before)
		for _, m := range missed {
			if c.explains(m, text, offsets) {
				t.explained[c]++
			}
		}
	}
}

// offsets gives each character the offset that it has under the miscount.
func (c miscount) offsets(text []rune, before int) []int {
	next := 0
	switch c {
	case countsFromOne:
		next = 1
	case countsFromDocument:
		next = before
	}
	offsets := make([]int, len(text))
	for i, r := range text {
		offsets[i] = next
		next += c.width(r)
	}
	return offsets
}

func (c miscount) explains(m corpus.Mention, text []rune, offsets []int) bool {
	if c == includesEnd {
		return strings.EqualFold(corpus.TextUnder(text, format.IncludingEnds(m.Spans)), m.Text)
	}
	// The start alone is tested, since XML offsets that all miss do not show whether they include their end.
	start, found := slices.BinarySearch(offsets, m.Spans[0].Start)
	if !found || start == m.Spans[0].Start {
		return false
	}
	whole := corpus.Span{Start: start, End: start + utf8.RuneCountInString(m.Text)}
	return strings.EqualFold(corpus.TextUnder(text, []corpus.Span{whole}), m.Text)
}

func (t *offsetTally) add(other offsetTally) {
	t.stated += other.stated
	t.missed += other.missed
	for c, n := range other.explained {
		t.explained[c] += n
	}
}

func (t *offsetTally) mostMiss() bool { return 2*t.missed > t.stated }

// cause names the miscount that explains half of the misses, if one does.
func (t *offsetTally) cause() string {
	most := slices.Max(t.explained[:])
	if most == 0 || 2*most < t.missed {
		return ""
	}
	likeliest := miscount(slices.Index(t.explained[:], most))
	return "the offsets seem to " + likeliest.String()
}

// tallyOffsets is for the sentences of a document whose offsets count from the start of each sentence.
func tallyOffsets(sentences []corpus.Sentence) offsetTally {
	var tally offsetTally
	before := 0
	for _, sentence := range sentences {
		text := []rune(sentence.Text)
		tally.check(text, before, sentence.Mentions)
		before += len(text) + len(" ")
	}
	return tally
}
