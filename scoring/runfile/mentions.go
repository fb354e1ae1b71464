package runfile

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

func isBlank(value string) bool {
	return value == absent || value == "" || slices.Contains(corpus.MissingWords(), strings.ToLower(value))
}

// mention returns all of a row's mention but its spans and label.
func (f *tableReader) mention(r *row) Mention {
	m := Mention{At: r.at, Sentence: f.id(r, f.sentence, SentenceID), Start: -1}
	if (r.nested || r.document != "") && !f.receiver.Has(SentenceID, m.Sentence) {
		m.Sentence = "" // the id is the mention's own
	}
	if m.Sentence == "" && !r.nested {
		m.Document = f.documentOf(r)
	}
	if len(f.mentionID) > 0 {
		m.ID = strings.Trim(f.mentionID[0].valueIn(r), absent)
	}
	if f.text != nil && f.text.valueIn(r) != absent {
		m.Text = f.text.valueIn(r)
	}
	return m
}

func (f *tableReader) addMention(r *row) {
	m := f.mention(r)
	label, labelField := f.value(r, f.prediction.labels, f.sameLabel)
	offsets, _ := f.value(r, f.offsets, sameText)
	start, _ := f.value(r, f.start, sameText)
	end, _ := f.value(r, f.end, sameText)
	hasOffsets := !isBlank(offsets) || !isBlank(end)
	switch {
	case f.ambiguous || m.Text == format.DocumentStart:
		return
	case !hasOffsets && !f.areTokens && label != absent && isBlank(label) && m.Sentence != "":
		// This is how a data frame lists a sentence that has no mention.
		f.receiver.BeginSentence(Sentence{At: r.at, ID: m.Sentence})
		return
	case !hasOffsets && !f.areTokens && label != absent && isBlank(label) && m.Document != "":
		f.receiver.BeginDocument(r.at, m.Document)
		return
	case !hasOffsets && !f.areTokens:
		f.Add(r.at, "the record has no offsets; write %s", f.exampleRecord(f.table))
		return
	case m.Sentence+m.Document == "" && !r.nested && (hasOffsets || len(f.sentence) > 0):
		f.receiver.Unknown(r.at, "sentence", "")
		return
	case label == absent:
		f.Add(r.at, "the mention has no type; write %s", f.exampleRecord(f.table))
		return
	}
	w, ok := f.readLabel(r.at, labelField, label)
	if !ok {
		return
	}
	f.countClassNumbers(r, w.label)
	m.Type, m.Tag = string(w.label), w.tag
	if w.uncounted {
		m.Tag = format.Outside
	}
	if hasOffsets {
		m.Spans, ok = f.spans(r, offsets, start, end)
	} else if m.Tag == format.NoTag {
		f.Add(r.at, "%s stands where a tag such as O or B-%s should", Quoted(label), f.labels.someType())
		return
	} else if n, isOffset := format.ParseOffset(start); isOffset {
		m.Start = n
	}
	if ok {
		f.receiver.AddMention(m)
	}
}

// spans reads a row's offsets as START-END, or its start and its end. A row with both must start at one place.
func (f *tableReader) spans(r *row, offsets, start, end string) ([]corpus.Span, bool) {
	span, hasSpan := parseSpan(start, end, f.endsIncluded)
	if isBlank(offsets) {
		if !hasSpan {
			f.Add(r.at, "start and end must be whole numbers, not %s and %s",
				Quoted(strings.Trim(start, absent)), Quoted(end))
		}
		return []corpus.Span{span}, hasSpan
	}
	spans, ok := parseSpans(offsets, f.table.noun != "attribute" || f.task.Dialect != corpus.Unified)
	switch {
	case !ok:
		f.Add(r.at, "%s stands where offsets such as 12-19 or 12-19;25-30 should", Quoted(offsets))
	case !hasSpan || len(spans) > 1:
	case spans[0].Start != span.Start:
		f.refuseBoth(r.at, f.offsets[0], f.start[0], "they differ here")
		return nil, false
	case f.table.endsExcluded:
		spans[0] = span
	}
	return spans, ok
}

// firstMentions are enough to show whether a table's ends are included.
func (f *tableReader) firstMentions() (mentions []Mention) {
	const enough = 1000
	for r := range f.table.rows {
		if span, ok := parseSpan(f.start[0].valueIn(&r), f.end[0].valueIn(&r), false); ok && r.problem == nil {
			m := f.mention(&r)
			m.Spans = []corpus.Span{span}
			mentions = append(mentions, m)
		}
		if len(mentions) == enough {
			break
		}
	}
	return mentions
}
