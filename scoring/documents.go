package scoring

import (
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// AddDocument takes mentions whose offsets count through a whole document: through
// the text that came with them, or without one through the sentences, each on a line.
func (g *reading) AddDocument(file runfile.Document) {
	doc := g.index.byName()[file.Name]
	switch {
	case doc == nil:
		g.Unknown(file.At, "document", file.Name)
		return
	case g.documents[doc] != "":
		g.Add(file.At, "%s is on the same document; send one run", runfile.Quoted(g.documents[doc]))
		return
	}
	g.documents[doc] = file.At.File
	g.lines++ // an empty file predicts that the document has no mentions
	text := countedText(file, doc)
	spots, aligned := align(text, doc)
	var assumed []rune
	if file.Texts == nil {
		assumed = []rune(text)
	}
	for m := range file.Predictions {
		switch {
		case !g.checkSpans(m.At, m.Spans):
		case !aligned:
			g.Add(m.At, "the .txt file is not the text of document %s; use the text of the download", runfile.Quoted(doc.ID))
			return
		case file.Texts == nil && missesIn(assumed, m):
			g.Add(m.At, "%s is not at these offsets when each sentence is a line; add the .txt file that they count through", runfile.Quoted(m.Text))
		default:
			g.addAnnotation(spots, m)
		}
	}
}

// countedText is the first of the file's texts in which the fewest mentions miss their own text.
func countedText(file runfile.Document, doc *corpus.Document) string {
	if file.Texts == nil {
		var lines []string
		for _, sentence := range doc.Sentences {
			lines = append(lines, sentence.Text)
		}
		return strings.Join(lines, "\n")
	}
	best, fewest := file.Texts[0], -1
	if len(file.Texts) == 1 || len(best) > runfile.MaxLineLength {
		return best
	}
	for _, text := range file.Texts {
		characters, misses := []rune(text), 0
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

// A spot is a character of a document: in which sentence, and how far into it.
type spot struct {
	sentence *corpus.Sentence
	offset   int
}

// align finds each character of a text in the document, whatever spaces the
// text puts between sentences and words. A space has the spot after the last
// character. It fails if they differ in anything else.
func align(text string, doc *corpus.Document) (spots []spot, ok bool) {
	var letters []rune
	var places []spot
	for i := range doc.Sentences {
		for offset, r := range []rune(doc.Sentences[i].Text) {
			if !unicode.IsSpace(r) {
				letters, places = append(letters, r), append(places, spot{&doc.Sentences[i], offset})
			}
		}
	}
	if len(letters) == 0 || len(text) > runfile.MaxLineLength+8*len(letters) {
		return nil, false
	}
	next, last := 0, spot{places[0].sentence, -1}
	for _, r := range text {
		if unicode.IsSpace(r) {
			last.offset++
		} else if next < len(letters) && letters[next] == r {
			last, next = places[next], next+1
		} else {
			return nil, false
		}
		spots = append(spots, last)
	}
	return spots, true
}

// addAnnotation moves a mention's offsets from the document into the sentence where it starts.
func (g *reading) addAnnotation(spots []spot, m runfile.Mention) {
	var sentence *corpus.Sentence
	for i, span := range m.Spans {
		if span.Start >= len(spots) || sentence != nil && spots[span.Start].sentence != sentence {
			g.Add(m.At, "the mention does not lie in one sentence of the document")
			return
		}
		first, last := spots[span.Start], spots[min(span.End, len(spots))-1]
		sentence = first.sentence
		m.Spans[i] = corpus.Span{Start: first.offset, End: last.offset + 1}
		if last.sentence != sentence || span.End > len(spots) {
			m.Spans[i].End = first.offset + span.End - span.Start
		}
	}
	m.Sentence = sentence.ID
	g.AddMention(m)
}
