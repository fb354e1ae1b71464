package scoring

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file names what errors and corrections are about. Mistake.ID has the forms.

func mentionID(sentenceID string, spans []corpus.Span) string {
	return sentenceID + "|" + formatSpans(spans)
}

// placeID names a mention by its offsets, as the task's own files count them.
func placeID(task *corpus.Task, doc *corpus.Document, m corpus.Mention) string {
	if task.RunningText {
		return doc.ID + "|" + documentOffsets(m)
	}
	return mentionID(doc.Bounds[m.Sentence].ID, doc.InSentence(m).Spans)
}

func documentOffsets(m corpus.Mention) string {
	parts := make([]string, len(m.Spans))
	for i, span := range m.Spans {
		parts[i] = fmt.Sprintf("%d-%d", span.Start, span.End)
	}
	return strings.Join(parts, ";")
}

// relationID names a relation's two arguments, whatever its direction and label.
func relationID(task *corpus.Task, doc *corpus.Document, r corpus.Relation, mentions []corpus.Mention) string {
	if r.OfConcepts() {
		return doc.ID + "|" + pairName(r.Head.Concept, r.Tail.Concept)
	}
	if task.Kind.GivesMentions() && r.Pair != corpus.NoPair {
		return doc.Pairs[r.Pair].ID
	}
	first, second := mentions[r.Head.Mention], mentions[r.Tail.Mention]
	if compareMention(first, second) > 0 {
		first, second = second, first
	}
	switch {
	case task.Kind.GivesMentions():
		return first.ID + "|" + second.ID
	case task.RunningText:
		return placeID(task, doc, first) + "|" + documentOffsets(second)
	}
	return placeID(task, doc, first) + "|" + placeID(task, doc, second)
}

// pairName names a pair by the ids of its arguments, in either order.
func pairName(e1, e2 string) string { return min(e1, e2) + "|" + max(e1, e2) }
