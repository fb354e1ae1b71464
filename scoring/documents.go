package scoring

import (
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// AddDocument takes mentions whose offsets count through a whole document: through
// the text that came with them, or without one through the sentences, each on a line.
func (r *reading) AddDocument(file runfile.Document) {
	doc := r.index.byName()[file.Name]
	switch {
	case doc == nil:
		r.Unknown(file.At, "document", file.Name)
		return
	case r.documents[doc] != "":
		r.Add(file.At, "%s is on the same document; send one run", runfile.Quoted(r.documents[doc]))
		return
	}
	r.documents[doc] = file.At.File
	r.lines++ // an empty file predicts that the document has no mentions
	text := countedText(file, doc)
	locations, aligned := align(text, doc)
	var assumed []rune
	if file.Texts == nil {
		assumed = []rune(text)
	}
	for m := range file.Predictions {
		if !r.checkSpans(m.At, m.Spans) {
			continue
		}
		if !aligned {
			r.Add(m.At, "the .txt file is not the text of document %s; use the text of the download",
				runfile.Quoted(doc.ID))
			return
		}
		if file.Texts == nil && missesIn(assumed, m) {
			r.Add(m.At, "%s is not at these offsets when each sentence is a line; "+
				"add the .txt file that they count through", runfile.Quoted(m.Text))
			continue
		}
		r.addAnnotation(locations, m)
	}
}

// countedText is the first of the file's texts in which the fewest mentions miss their own text.
func countedText(file runfile.Document, doc *corpus.Document) string {
	if file.Texts == nil {
		return doc.Text
	}
	best, fewest := file.Texts[0], -1
	if len(file.Texts) == 1 || len(best) > runfile.MaxLineLength {
		return best
	}
	for _, text := range file.Texts {
		characters := []rune(text)
		misses := 0
		for m := range file.Mentions {
			if missesIn(characters, m) {
				misses++
			}
		}
		if fewest < 0 || misses < fewest {
			best, fewest = text, misses
		}
	}
	return best
}

// missesIn reports whether a mention gives a name that is not at its offsets in text.
func missesIn(text []rune, m runfile.Mention) bool {
	if len(m.Spans) != 1 || m.Text == "" {
		return false
	}
	// This bounds the work, and leaves room for spaces around the name.
	const room = 16
	start := min(max(0, m.Spans[0].Start), len(text))
	end := min(max(start, m.Spans[0].End), len(text), start+len(m.Text)+room)
	return !strings.Contains(withoutSpaces(string(text[start:end])), withoutSpaces(m.Text))
}

// A location says in which sentence of a document a character lies, and how far into it.
type location struct {
	sentence *corpus.SentenceBounds
	offset   int
}

// align finds each character of a text in the document, whatever spaces the
// text puts between sentences and words. A space has the location after the last
// character. It fails if they differ in anything else.
func align(text string, doc *corpus.Document) (locations []location, ok bool) {
	var letters []rune
	var letterLocations []location
	for i, sentence := range doc.SentenceTexts() {
		for offset, r := range []rune(sentence) {
			if !unicode.IsSpace(r) {
				letters = append(letters, r)
				letterLocations = append(letterLocations, location{&doc.Bounds[i], offset})
			}
		}
	}
	if len(letters) == 0 || len(text) > runfile.MaxLineLength+8*len(letters) {
		return nil, false
	}
	next, last := 0, location{letterLocations[0].sentence, -1}
	for _, r := range text {
		if unicode.IsSpace(r) {
			last.offset++
		} else if next < len(letters) && letters[next] == r {
			last = letterLocations[next]
			next++
		} else {
			return nil, false
		}
		locations = append(locations, last)
	}
	return locations, true
}

// addAnnotation moves a mention's offsets from the document into the sentence where it starts.
func (r *reading) addAnnotation(locations []location, m runfile.Mention) {
	var sentence *corpus.SentenceBounds
	for i, span := range m.Spans {
		if span.Start >= len(locations) || sentence != nil && locations[span.Start].sentence != sentence {
			r.Add(m.At, "the mention does not lie in one sentence of the document")
			return
		}
		first, last := locations[span.Start], locations[min(span.End, len(locations))-1]
		sentence = first.sentence
		m.Spans[i] = corpus.Span{Start: first.offset, End: last.offset + 1}
		if last.sentence != sentence || span.End > len(locations) {
			m.Spans[i].End = first.offset + span.End - span.Start
		}
	}
	m.Sentence = sentence.ID
	r.AddMention(m)
}
