package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

type mentionKey struct {
	sentence int32
	spans    string
	name     string // of the type
}

type mentionAnswers struct {
	byDocument [][]corpus.Mention
	// perSentence counts the mentions of each of the index's sentences.
	perSentence []int
	// seen has each mention's index among those of its document.
	seen    map[mentionKey]int
	offsets offsetCheck
}

func newMentionAnswers(x *index) mentionAnswers {
	return mentionAnswers{
		byDocument:  make([][]corpus.Mention, len(x.documents)),
		perSentence: make([]int, len(x.sentences)),
		seen:        map[mentionKey]int{},
	}
}

func (r *reading) AddMention(m runfile.Mention) {
	switch {
	case m.Sentence == "" && m.Document != "":
		r.addByDocument(m)
	case m.Sentence == "" && !r.listed.begun:
		r.addTokenWithoutID(m)
	default:
		r.addBySentence(m)
	}
}

// addBySentence takes a mention or a token whose offsets count from the start of its sentence.
func (r *reading) addBySentence(m runfile.Mention) {
	position, found := r.findSentence(m)
	if !found {
		return
	}
	if m.Spans == nil {
		r.addTokenByText(position, m)
		return
	}
	if !r.checkSpans(m.At, m.Spans) {
		return
	}
	m.Sentence = r.index.sentences[position].ID
	r.addPlaced(position, m, countsBytes(r.index.sentences[position].reach, m))
}

// addByDocument takes a mention or a token whose offsets count through the document's text.
func (r *reading) addByDocument(m runfile.Mention) {
	d, found := r.findDocument(m.At, m.Document)
	if !found {
		return
	}
	doc := r.index.documents[d]
	switch {
	case len(doc.Bounds) == 0:
		r.Add(m.At, "document %s has no text", runfile.Quoted(doc.ID))
	case m.Spans == nil:
		r.addTokenOfDocument(doc, m)
	case !r.checkSpans(m.At, m.Spans):
	case sortedSpans(m.Spans)[0].Start < doc.Bounds[0].Start:
		r.Add(m.At, "the mention starts in the spaces before the text of document %s", runfile.Quoted(doc.ID))
	default:
		inBytes := countsBytes(doc.Text, m)
		position, spans := doc.place(m.Spans)
		m.Spans = spans
		r.addPlaced(position, m, inBytes)
	}
}

// place finds the sentence in which spans start, and counts them from there.
func (doc indexedDocument) place(spans []corpus.Span) (position int32, inSentence []corpus.Span) {
	mention := corpus.Mention{Spans: sortedSpans(spans)}
	mention.Sentence = doc.SentenceAt(mention.Spans[0].Start)
	return doc.firstSentence + int32(mention.Sentence), doc.InSentence(mention).Spans
}

func sortedSpans(spans []corpus.Span) []corpus.Span {
	spans = slices.Clone(spans)
	slices.SortFunc(spans, corpus.Span.Compare)
	return slices.Compact(spans)
}

// inDocument counts spans of the sentence at a position from the start of its document.
func (x *index) inDocument(position int32, spans []corpus.Span) (indexedDocument, corpus.Mention) {
	sentence := &x.sentences[position]
	doc := x.documents[sentence.document]
	return doc, doc.InDocument(sentence.inDocument, corpus.Mention{Spans: spans})
}

// addPlaced takes a mention or a token with sound spans in the sentence at a position.
func (r *reading) addPlaced(position int32, m runfile.Mention, inBytes bool) {
	if r.task.RunningText {
		// The run may have counted on past a cut.
		doc, mention := r.index.inDocument(position, m.Spans)
		position, m.Spans = doc.place(mention.Spans)
	}
	if !r.task.Kind.AsksMentions() {
		r.nameGivenMention(position, m)
		return
	}
	sentence := &r.index.sentences[position]
	if m.Tag != format.NoTag {
		r.mentions.offsets.examine(sentence, m, inBytes)
		r.addToken(position, m)
		return
	}
	r.lines++
	m.Spans = sortedSpans(m.Spans)
	if r.keepMention(position, m) {
		r.mentions.offsets.examine(sentence, m, inBytes)
	}
}

// keepMention reports whether the mention is new.
func (r *reading) keepMention(position int32, m runfile.Mention) bool {
	answers, sentence := &r.mentions, &r.index.sentences[position]
	key := mentionKey{position, formatSpans(m.Spans), m.Type}
	if earlier, seen := answers.seen[key]; seen {
		r.repeated++
		r.nameMention(m, mentionPlace{sentence.document, earlier})
		return false
	}
	if !r.hasRoomForMention(m.At, position) {
		return false
	}
	kept := &answers.byDocument[sentence.document]
	answers.seen[key] = len(*kept)
	answers.perSentence[position]++
	r.covered[sentence.document] = true
	r.nameMention(m, mentionPlace{sentence.document, len(*kept)})

	_, mention := r.index.inDocument(position, m.Spans)
	mention.Text = spanText(sentence.reach, m.Spans...)
	mention.Type = m.Type
	*kept = append(*kept, mention)
	return true
}

// hasRoomForMention counts by documents in running text, where no refusal may depend on the cuts.
func (r *reading) hasRoomForMention(at runfile.Place, position int32) bool {
	sentence := &r.index.sentences[position]
	unit, id := "sentence", sentence.ID
	kept, limit := r.mentions.perSentence[position], runfile.MaxMentions
	if r.task.RunningText {
		doc := r.index.documents[sentence.document]
		unit, id = "document", doc.ID
		kept, limit = len(r.mentions.byDocument[sentence.document]), max(limit, len(doc.Text))
	}
	if kept == limit {
		r.Add(at, "%s %s has more than %d predicted mentions, which is the limit", unit, runfile.Quoted(id), limit)
	}
	return kept < limit
}

func (r *reading) checkSpans(at runfile.Place, spans []corpus.Span) bool {
	switch {
	case len(spans) == 0:
		r.Add(at, "the mention has no offsets")
	case len(spans) > runfile.MaxSpans:
		r.Add(at, "the mention has more than %d parts, which is the limit", runfile.MaxSpans)
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.Start < 0 || s.End < 0 }):
		r.Add(at, "the mention has a negative offset; offsets count from 0 at the start of the %s", r.textUnit())
	case slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.End <= s.Start }):
		r.Add(at, "the mention's span is reversed or empty; write its start, then its end")
	default:
		return true
	}
	return false
}

// textUnit is what messages say that offsets count through.
func (r *Reader) textUnit() string {
	if r.task.RunningText {
		return "text"
	}
	return "sentence"
}

// finishMentions fills in the run's answers, and counts in predicted how often it gives each class.
func (r *reading) finishMentions(run *Run, predicted []int) {
	answers := &r.mentions
	if !r.task.RunningText {
		run.Summary.Covered, run.Summary.Total, run.Summary.Unit = 0, len(answers.perSentence), "sentences"
		for _, n := range answers.perSentence {
			run.Summary.Covered += min(n, 1)
		}
	}
	for d, mentions := range answers.byDocument {
		slices.SortFunc(mentions, compareMention)
		run.Answers[d].Mentions = mentions
		for _, m := range mentions {
			predicted[typeClass(r.task, m.Type)]++
		}
	}
	r.noticeOffsets()
	r.noticeUntagged()
}

func (r *reading) noticeUntypedMentions(n int) {
	r.notice("No type on %s: these count for exact and partial, and are wrong for strict and type.",
		runfile.Plural(n, "mention"))
}
