package scoring

import (
	"slices"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// A passage is the text that shows an item: the sentences from its first mention
// to its last or, in a task of concepts, the whole document.
type passage struct {
	// sentence indexes the first of them.
	sentence int
	text     string
	// first and second are the spans of the item's two sides, counted from the start of the text.
	first, second []corpus.Span
}

func isOfConcepts(task *corpus.Task) bool {
	return task.Kind.AsksConcepts() || task.Kind.RelatesConcepts()
}

func (d *document) passageOf(task *corpus.Task, first, second []corpus.Mention) passage {
	if isOfConcepts(task) {
		return passage{text: d.Text, first: spansFrom(0, first), second: spansFrom(0, second)}
	}
	mentions := slices.Concat(first, second)
	from, to := mentions[0].Sentence, mentions[0].Sentence
	for _, m := range mentions {
		from, to = min(from, m.Sentence), max(to, m.Sentence)
	}
	whole := d.Bounds[from].Union(d.Bounds[to].Span)
	if task.RunningText {
		// A mention may run over one of our cuts.
		for i := range mentions {
			covered := extent(&mentions[i])
			whole = whole.Union(covered).Union(d.Bounds[d.SentenceAt(covered.End-1)].Span)
		}
	}
	text := d.sentenceTexts[from]
	if whole != d.Bounds[from].Span {
		text = spanText(d.Text, whole)
	}
	return passage{
		sentence: from, text: text, first: spansFrom(whole.Start, first), second: spansFrom(whole.Start, second),
	}
}

// spansFrom lists the spans of all the mentions, counted from a place in their document.
func spansFrom(start int, mentions []corpus.Mention) []corpus.Span {
	var spans []corpus.Span
	for _, m := range mentions {
		for _, span := range m.Spans {
			spans = append(spans, corpus.Span{Start: span.Start - start, End: span.End - start})
		}
	}
	return spans
}

// naming returns those of the mentions that name a concept.
func naming(concept string, mentions []corpus.Mention) []corpus.Mention {
	var found []corpus.Mention
	for _, m := range mentions {
		if slices.Contains(m.Concepts, concept) && len(m.Spans) > 0 {
			found = append(found, m)
		}
	}
	return found
}

// conceptName is "aspirin (D001241)", or the id alone if no mention names the concept.
func conceptName(doc *corpus.Document, concept string, mentions []corpus.Mention) string {
	if len(mentions) == 0 {
		return concept
	}
	// A mention of several concepts, such as "renal and hepatic failure", is the poorer name.
	alone := slices.IndexFunc(mentions, func(m corpus.Mention) bool { return len(m.Concepts) == 1 })
	return spanText(doc.Text, mentions[max(0, alone)].Spans...) + " (" + concept + ")"
}

// A Mark says why a segment is highlighted. Plain text has the empty Mark.
type Mark string

// The marks of a relation's head and tail, then those of a mention or a concept.
const (
	MarkE1        Mark = "e1"
	MarkE2        Mark = "e2"
	MarkGold      Mark = "gold"
	MarkPredicted Mark = "predicted"
	// MarkBoth is where the two arguments, or the gold and the prediction, overlap.
	MarkBoth Mark = "both"
)

// A Segment is a piece of a passage. In order, the segments spell all of it,
// but for the long plain stretches of one that is longer than any sentence may be.
type Segment struct {
	Text string `json:"text"`
	Mark Mark   `json:"mark,omitempty"`
}

func (p passage) segments(firstMark, secondMark Mark) []Segment {
	length := utf8.RuneCountInString(p.text)
	cuts := []int{0, length}
	for _, span := range slices.Concat(p.first, p.second) {
		cuts = append(cuts, min(span.Start, length), min(span.End, length))
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	all := []Segment{{}}
	start, end := 0, 0 // of the last segment, in bytes
	for i, position := range cuts[:len(cuts)-1] {
		mark := p.markAt(position, firstMark, secondMark)
		if mark != all[len(all)-1].Mark && end > start {
			all = append(all, Segment{})
			start = end
		}
		end += corpus.ByteOffset(p.text[end:], cuts[i+1]-position)
		all[len(all)-1] = Segment{p.text[start:end], mark}
	}
	if length > corpus.MaxSentenceLength {
		for i := range all {
			all[i].shorten()
		}
	}
	return all
}

func (p passage) markAt(position int, firstMark, secondMark Mark) Mark {
	covers := func(span corpus.Span) bool { return span.Start <= position && position < span.End }
	inFirst, inSecond := slices.ContainsFunc(p.first, covers), slices.ContainsFunc(p.second, covers)
	switch {
	case inFirst && inSecond:
		return MarkBoth
	case inFirst:
		return firstMark
	case inSecond:
		return secondMark
	}
	return ""
}

// shorten leaves out the middle of a long plain segment.
func (s *Segment) shorten() {
	const kept = 150 // characters at each end
	length := utf8.RuneCountInString(s.Text)
	if s.Mark == "" && length > 3*kept {
		s.Text = s.Text[:corpus.ByteOffset(s.Text, kept)] + " … " + s.Text[corpus.ByteOffset(s.Text, length-kept):]
	}
}
