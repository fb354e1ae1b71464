package scoring

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// This file writes runs in the formats of corpora other than DDIExtraction's.

func (w *runWriter) hasDiscontinuous() bool {
	isDiscontinuous := func(m corpus.Mention) bool { return len(m.Spans) > 1 }
	return w.task.Kind.AsksMentions() && w.anyAnswers(func(a corpus.Annotations) bool {
		return slices.ContainsFunc(a.Mentions, isDiscontinuous)
	})
}

// fitsChemProt is false for a run that would have no line at all, and be refused.
func (w *runWriter) fitsChemProt() bool {
	return !w.hasDiscontinuous() && w.anyAnswers(func(a corpus.Annotations) bool {
		return len(a.Relations) > 0 || w.task.Kind.AsksMentions() && len(a.Mentions) > 0
	})
}

// mentionsOf returns the mentions that a run's file names, each with its id, its text and a type.
func (w *runWriter) mentionsOf(doc *corpus.Document, a corpus.Annotations) []corpus.Mention {
	if w.task.GivesMentions() {
		return doc.Mentions
	}
	mentions := slices.Clone(a.Mentions)
	if w.task.Kind.AsksConcepts() {
		mentions = w.conceptMentions(doc, a)
	} else if w.task.Kind.RelatesConcepts() {
		return nil
	}
	text := []rune(doc.Text)
	for i := range mentions {
		m := &mentions[i]
		m.ID = doc.ID + ".T" + strconv.Itoa(i+1)
		m.Text = corpus.TextUnder(text, m.Spans)
		m.Type = cmp.Or(m.Type, "null")
	}
	return mentions
}

// conceptMentions has one for each concept, as the formats hold concepts only on
// mentions: the first that names it, or else the document's first word.
func (w *runWriter) conceptMentions(doc *corpus.Document, a corpus.Annotations) (mentions []corpus.Mention) {
	named := map[string]corpus.Mention{}
	for _, m := range slices.Backward(a.Mentions) {
		for _, id := range m.Concepts {
			named[id] = m
		}
	}
	standIn := corpus.Mention{Spans: []corpus.Span{{Start: 0, End: 1}}}
	if words := firstWords(doc, 1, ""); len(words) > 0 {
		standIn = words[0]
	}
	for _, concept := range a.Concepts {
		m, found := named[concept.ID]
		if !found {
			m = standIn
		}
		m.Spans, m.Concepts, m.Type = m.Spans[:1], []string{concept.ID}, concept.Type
		mentions = append(mentions, m)
	}
	slices.SortStableFunc(mentions, compareMention)
	return mentions
}

func offsetsOf(m corpus.Mention) (start, end string) {
	return strconv.Itoa(m.Spans[0].Start), strconv.Itoa(m.Spans[len(m.Spans)-1].End)
}

// writeChemProt puts an end-to-end run's entities in the same file as its relations.
func (w *runWriter) writeChemProt(doc *corpus.Document, a corpus.Annotations) {
	mentions := w.mentionsOf(doc, a)
	if w.task.Kind.AsksMentions() {
		for _, m := range mentions {
			start, end := offsetsOf(m)
			w.writeLine("\t", doc.ID, localID(doc, m.ID), m.Type, start, end, oneLine(m.Text))
		}
	}
	for _, r := range a.Relations {
		head, tail := localID(doc, mentions[r.Head.Mention].ID), localID(doc, mentions[r.Tail.Mention].ID)
		w.writeLine("\t", doc.ID, w.labelOf(r), "Arg1:"+head, "Arg2:"+tail)
	}
}

// labelOf names the one label that a detection task counts, if it has only one.
func (w *runWriter) labelOf(r corpus.Relation) string {
	if r.Label == corpus.Untyped && len(w.task.Counted) == 1 {
		return w.task.Counted[0]
	}
	return string(r.Label)
}

// writeAsDownload has package format write the answers as it does the gold, in JSON Lines if the format cannot.
func (w *runWriter) writeAsDownload(name format.Name) error {
	contents := format.Contents{Each: func(visit func(format.Content) error) error {
		for blind, answers := range w.answers {
			answers.Mentions = w.mentionsOf(blind, answers)
			doc := *blind
			doc.Mentions = answers.Mentions
			if err := visit(format.Content{Document: &doc, Gold: &answers}); err != nil {
				return err
			}
		}
		return nil
	}}
	// What is written cannot be taken back, so the format is tried first.
	if name != format.JSONL {
		err := name.Writer().Parts[0].Write(io.Discard, w.task, contents)
		if _, isBeyond := errors.AsType[*format.UnwritableError](err); isBeyond {
			name = format.JSONL
		}
	}
	return name.Writer().Parts[0].Write(w.out, w.task, contents)
}

// wordSpans cuts a text at white space, which gives a BIO corpus its own tokens back.
func wordSpans(text string) (spans []corpus.Span) {
	inWord := false
	for offset, r := range []rune(text) {
		switch {
		case unicode.IsSpace(r):
		case inWord:
			spans[len(spans)-1].End++
		default:
			spans = append(spans, corpus.Span{Start: offset, End: offset + 1})
		}
		inWord = !unicode.IsSpace(r)
	}
	return spans
}

// fitsTokens reports whether tags can hold the run's mentions: each has a type, is whole tokens, and shares none.
func (w *runWriter) fitsTokens() bool {
	for doc, a := range w.answers {
		starts, ends := map[int]bool{}, map[int]bool{}
		for _, token := range wordSpans(doc.Text) {
			starts[token.Start], ends[token.End] = true, true
		}
		taken := 0
		for _, m := range slices.SortedFunc(slices.Values(a.Mentions), compareMention) {
			span := m.Spans[0]
			isWholeTokens := starts[span.Start] && ends[span.End] && span.End <= doc.Bounds[m.Sentence].End
			if len(m.Spans) > 1 || !isWholeTokens || span.Start < taken || m.Type == "" {
				return false
			}
			taken = span.End
		}
	}
	return true
}
