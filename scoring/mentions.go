package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

type mentionKey struct {
	sentence int32
	spans    string
	class    class
}

type mentionAnswers struct {
	byDocument corpus.Answers
	// perSentence counts the mentions of each of the index's sentences.
	perSentence []int
	seen        map[mentionKey]bool
	offsets     offsetCheck
}

func (r *reading) AddMention(m runfile.Mention) {
	if m.Sentence == "" && !r.listed.begun {
		r.addTokenWithoutID(m)
		return
	}
	position, ok := r.findSentence(m)
	if !ok {
		return
	}
	if m.Spans == nil {
		r.addTokenByText(position, m)
		return
	}
	if !r.checkSpans(m.At, m.Spans) {
		return
	}
	sentence := r.index.sentences[position].Text
	if m.Tag != runfile.NoTag {
		r.mentions.offsets.examine(sentence, m)
		r.addToken(position, m)
		return
	}
	r.lines++
	m.Spans = slices.Clone(m.Spans)
	slices.SortFunc(m.Spans, corpus.Span.Compare)
	m.Spans = slices.Compact(m.Spans)
	if r.keepMention(position, m) {
		r.mentions.offsets.examine(sentence, m)
	}
}

// keepMention reports whether the mention is new.
func (r *reading) keepMention(position int32, m runfile.Mention) bool {
	answers, sentence := &r.mentions, r.index.sentences[position]
	key := mentionKey{position, formatSpans(m.Spans), typeClass(r.task, m.Type)}
	if answers.seen[key] {
		r.repeated++
		return false
	}
	if answers.perSentence[position] == runfile.MaxMentions {
		r.Add(m.At, "sentence %s has more than %d predicted mentions, which is the limit",
			runfile.Quoted(sentence.ID), runfile.MaxMentions)
		return false
	}
	answers.seen[key] = true
	mention := corpus.Mention{Spans: m.Spans, Text: spanText(sentence.Text, m.Spans...), Type: m.Type}
	mention = r.blind.Documents()[sentence.document].InDocument(sentence.inDocument, mention)
	annotations := &answers.byDocument[sentence.document]
	annotations.Mentions = append(annotations.Mentions, mention)
	answers.perSentence[position]++
	return true
}

func (r *reading) checkSpans(at runfile.Place, spans []corpus.Span) bool {
	switch {
	case len(spans) == 0:
		r.Add(at, "the mention has no offsets")
	case len(spans) > runfile.MaxSpans:
		r.Add(at, "the mention has more than %d parts, which is the limit", runfile.MaxSpans)
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.Start < 0 || s.End < 0 }):
		r.Add(at, "the mention has a negative offset; offsets count from 0 at the start of the sentence")
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.End <= s.Start }):
		r.Add(at, "the mention's span is reversed or empty; write its start, then its end")
	default:
		return true
	}
	return false
}

// finishMentions fills in the run's answers, and counts in predicted how often it gives each class.
func (r *reading) finishMentions(run *Run, predicted []int) {
	answers := &r.mentions
	run.Summary.Total = len(answers.perSentence)
	run.Summary.Unit = "sentences"
	for _, n := range answers.perSentence {
		if n > 0 {
			run.Summary.Covered++
		}
	}
	run.Answers = answers.byDocument
	for _, annotations := range run.Answers {
		slices.SortFunc(annotations.Mentions, compareMention)
	}
	for key := range answers.seen {
		predicted[key.class]++
	}
	r.noticeOffsets()
	r.noticeUntagged()
}
