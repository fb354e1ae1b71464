package scoring

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// A mentionRecord is one predicted mention as a file has it. Its text is optional.
type mentionRecord struct {
	sentence    string
	spans       []corpus.Span
	text, label string
}

type mentionKey struct {
	sentence int32
	spans    string
	class    class
}

type mentionAnswers struct {
	bySentence [][]corpus.Mention
	seen       map[mentionKey]bool
	// pastEnd counts the spans that leave their sentence, the first of them at firstPastEnd.
	pastEnd      int
	firstPastEnd place
	// withText counts the mentions that give their text. Of those whose offsets
	// miss it, each slip counts the ones that it explains.
	withText int
	slips    [slipCount]int
}

// A slip is a common mistake in offsets.
type slip int

const (
	endTooLate slip = iota
	endTooEarly
	countedFromOne
	countedInBytes
	slipCount
)

// parseOffsets reads the spans of a record, or reports why it cannot.
func (g *reading) parseOffsets(at place, offsets string, endIncluded bool) ([]corpus.Span, bool) {
	spans, ok := parseSpans(offsets, '-', endIncluded)
	if !ok {
		g.add(at, "%s stands where offsets such as 12-19 or 12-19;25-30 should", quoted(offsets))
	}
	return spans, ok
}

func (g *reading) addMention(at place, record mentionRecord) {
	position, ok := g.index.sentenceIDs.find(record.sentence)
	if !ok {
		g.unknown(at, "sentence", record.sentence)
		return
	}
	label, ok := g.words.find(record.label)
	if !ok {
		g.unknownLabel(at, record.label)
		return
	}
	if !g.checkSpans(at, record.spans) {
		return
	}
	g.lines++
	answers, spans := &g.mentions, slices.Compact(slices.SortedFunc(slices.Values(record.spans), compareSpan))
	key := mentionKey{position, formatSpans(spans), max(label.class, untyped)}
	if answers.seen[key] {
		g.repeated++
		return
	}
	sentence := g.index.sentences[position]
	if len(answers.bySentence[position]) == MaxMentions {
		g.add(at, "sentence %s has more than %d predicted mentions, which is the limit", quoted(sentence.ID), MaxMentions)
		return
	}
	answers.seen[key] = true
	mention := corpus.Mention{Spans: spans, Text: spanText(sentence.Text, spans...)}
	if key.class != untyped {
		mention.Type = key.class.name(g.task)
	}
	answers.bySentence[position] = append(answers.bySentence[position], mention)
	answers.examine(at, sentence.Text, mention, record.text)
}

func (g *reading) checkSpans(at place, spans []corpus.Span) bool {
	switch {
	case len(spans) == 0:
		g.add(at, "the mention has no offsets")
	case len(spans) > MaxSpans:
		g.add(at, "the mention has more than %d parts, which is the limit", MaxSpans)
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.Start < 0 || s.End < 0 }):
		g.add(at, "the mention has a negative offset; offsets count from 0 at the start of the sentence")
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.End <= s.Start }):
		g.add(at, "the mention's span is reversed or empty; write its start, then its end")
	default:
		return true
	}
	return false
}

// examine holds a mention against its sentence, and against the text that the run gives for it.
func (a *mentionAnswers) examine(at place, sentence string, mention corpus.Mention, text string) {
	spans := mention.Spans
	if spans[len(spans)-1].End > utf8.RuneCountInString(sentence) {
		if a.pastEnd++; a.pastEnd == 1 {
			a.firstPastEnd = at
		}
	}
	if text == "" || len(spans) > 1 {
		return
	}
	a.withText++
	span := spans[0]
	fits := func(start, end int) bool {
		covered := spanText(sentence, corpus.Span{Start: start, End: end})
		return start >= 0 && utf8.RuneCountInString(covered) == end-start && strings.EqualFold(plainSpaces(covered), plainSpaces(text))
	}
	switch {
	case fits(span.Start, span.End):
	case span.End <= len(sentence) && sentence[span.Start:span.End] == text:
		a.slips[countedInBytes]++
	case fits(span.Start, span.End-1):
		a.slips[endTooLate]++
	case fits(span.Start, span.End+1):
		a.slips[endTooEarly]++
	case fits(span.Start-1, span.End-1):
		a.slips[countedFromOne]++
	}
}

func plainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, text)
}

func (g *reading) finishMentions(run *Run, predicted []int) {
	answers := &g.mentions
	run.Answers.Mentions = answers.bySentence
	run.Summary.Total, run.Summary.Unit = len(answers.bySentence), "sentences"
	for _, mentions := range answers.bySentence {
		if len(mentions) > 0 {
			run.Summary.Covered++
		}
		slices.SortFunc(mentions, compareMention)
	}
	for key := range answers.seen {
		predicted[key.class]++
	}
	causes := [...]string{
		endTooLate:     "they end one character late. The end seems to be excluded, but this layout includes it: subtract 1 from each end",
		endTooEarly:    "they end one character early. The end seems to be included, but this layout excludes it: add 1 to each end",
		countedFromOne: "they seem to count from 1. Offsets count from 0: subtract 1 from each start and end",
	}
	for i, cause := range causes {
		if n := answers.slips[i]; 2*n > answers.withText {
			g.notice("%d of %d spans miss their own text by one, and are scored as written: %s.", n, answers.withText, cause)
		}
	}
	if n := answers.slips[countedInBytes]; n > 0 {
		g.notice("Scored as written: %s whose offsets seem to count bytes. Offsets count characters.", plural(n, "span"))
	}
	if answers.pastEnd > 0 {
		g.notice("Scored as written: %s past the end of the sentence, the first on %s.", plural(answers.pastEnd, "span"), answers.firstPastEnd)
	}
}
