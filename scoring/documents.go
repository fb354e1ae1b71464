package scoring

import (
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// AddDocument takes mentions whose offsets count through a whole document: through
// the text that came with them, or without one through the document's own.
func (r *reading) AddDocument(file runfile.Document) bool {
	if !r.BeginDocument(file.At, file.Name) {
		return false
	}
	position, _ := r.index.findDocument(file.Name)
	d := int(position)
	if r.bratFiles[d] != "" {
		r.Add(file.At, "%s is on the same document; send one run", runfile.Quoted(r.bratFiles[d]))
		return false
	}
	r.bratFiles[d] = file.At.File
	doc := r.index.documents[d].Document
	text := countedText(file, doc)
	if r.task.RunningText && text == doc.Text {
		for m := range file.Predictions {
			m.Document = doc.ID
			r.AddMention(m)
		}
		return true
	}
	return r.addAligned(file, doc, text)
}

// addAligned takes mentions whose text may have other spaces than the document's. It reports whether that text fits.
func (r *reading) addAligned(file runfile.Document, doc *corpus.Document, text string) bool {
	locations, aligned := align(text, doc)
	var assumed []rune
	if file.Texts == nil {
		assumed = []rune(text)
	}
	for m := range file.Predictions {
		switch {
		case !r.checkSpans(m.At, m.Spans):
		case !aligned:
			r.Add(m.At, "the .txt file is not the text of document %s; use the text of the download",
				runfile.Quoted(doc.ID))
			return false
		case file.Texts == nil && missesIn(assumed, m):
			r.Add(m.At, "%s is not at these offsets when each sentence is a line; "+
				"add the .txt file that they count through", runfile.Quoted(m.Text))
		case r.task.RunningText:
			m.Document = doc.ID
			r.addAcrossSentences(locations, m)
		default:
			r.addAnnotation(locations, m)
		}
	}
	return true
}

// addAcrossSentences moves a mention's offsets into the document's own text.
func (r *reading) addAcrossSentences(locations []location, m runfile.Mention) {
	inDocument := func(offset int) int {
		within := min(offset, len(locations)-1)
		at := locations[within]
		return at.sentence.Start + at.offset + offset - within
	}
	if len(locations) == 0 {
		r.Add(m.At, "the .txt file is empty; use the text of the download")
		return
	}
	for i, span := range m.Spans {
		m.Spans[i] = corpus.Span{Start: inDocument(span.Start), End: inDocument(span.End-1) + 1}
	}
	r.AddMention(m)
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
