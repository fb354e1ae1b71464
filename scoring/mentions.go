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
	bySentence [][]corpus.Mention
	seen       map[mentionKey]bool
	offsets    offsetCheck
}

func (g *reading) AddMention(m runfile.Mention) {
	if m.Sentence == "" && !g.listed.begun {
		g.addRunningToken(m)
		return
	}
	position, ok := g.findSentence(m)
	switch {
	case !ok:
	case m.Spans == nil:
		g.addBareToken(position, m)
	case !g.checkSpans(m.At, m.Spans):
	case m.Tag != runfile.NoTag:
		g.mentions.offsets.examine(g.index.sentences[position].Text, m)
		g.addToken(position, m)
	default:
		g.lines++
		m.Spans = slices.Compact(slices.SortedFunc(slices.Values(m.Spans), compareSpan))
		if g.keepMention(position, m) {
			g.mentions.offsets.examine(g.index.sentences[position].Text, m)
		}
	}
}

// keepMention reports whether the mention is new.
func (g *reading) keepMention(position int32, m runfile.Mention) bool {
	answers, sentence := &g.mentions, g.index.sentences[position]
	key := mentionKey{position, formatSpans(m.Spans), typeClass(g.task, m.Type)}
	if answers.seen[key] {
		g.repeated++
		return false
	}
	if len(answers.bySentence[position]) == runfile.MaxMentions {
		g.Add(m.At, "sentence %s has more than %d predicted mentions, which is the limit", runfile.Quoted(sentence.ID), runfile.MaxMentions)
		return false
	}
	answers.seen[key] = true
	mention := corpus.Mention{Spans: m.Spans, Text: spanText(sentence.Text, m.Spans...), Type: m.Type}
	answers.bySentence[position] = append(answers.bySentence[position], mention)
	return true
}

func (g *reading) checkSpans(at runfile.Place, spans []corpus.Span) bool {
	switch {
	case len(spans) == 0:
		g.Add(at, "the mention has no offsets")
	case len(spans) > runfile.MaxSpans:
		g.Add(at, "the mention has more than %d parts, which is the limit", runfile.MaxSpans)
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.Start < 0 || s.End < 0 }):
		g.Add(at, "the mention has a negative offset; offsets count from 0 at the start of the sentence")
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.End <= s.Start }):
		g.Add(at, "the mention's span is reversed or empty; write its start, then its end")
	default:
		return true
	}
	return false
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
	g.noticeOffsets()
	g.noticeUntagged()
}
