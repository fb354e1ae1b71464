package scoring

import (
	"path"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// readBrat reads a .ann file for each document. Its offsets count through the
// .txt file beside it, or without one through the sentences, each on a line.
func (g *reading) readBrat(members []member) {
	g.layout = "brat"
	documents, texts := map[string]*corpus.Document{}, map[string]string{}
	for i, doc := range g.blind.Documents() {
		documents[doc.Name], documents[doc.ID] = &g.blind.Documents()[i], &g.blind.Documents()[i]
	}
	stem := func(m member) string { return strings.TrimSuffix(m.name, path.Ext(m.name)) }
	for _, m := range members {
		if strings.EqualFold(path.Ext(m.name), ".txt") {
			texts[stem(m)] = m.text
		}
	}
	seen := map[*corpus.Document]string{}
	for _, m := range members {
		if !m.isBrat() {
			continue
		}
		doc := documents[path.Base(stem(m))]
		switch {
		case doc == nil:
			g.unknown(place{file: m.name}, "document", path.Base(stem(m)))
		case seen[doc] != "":
			g.add(place{file: m.name}, "%s is on the same document; send one run", quoted(seen[doc]))
		default:
			seen[doc] = m.name
			text, given := texts[stem(m)]
			g.readAnnotations(m, doc, text, given)
		}
	}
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
	if len(letters) == 0 || len(text) > MaxLineLength+8*len(letters) {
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

func (g *reading) readAnnotations(m member, doc *corpus.Document, text string, given bool) {
	var assumed []rune
	if given {
		text = countedText(text, m.text)
	} else {
		var lines []string
		for _, sentence := range doc.Sentences {
			lines = append(lines, sentence.Text)
		}
		text = strings.Join(lines, "\n")
		assumed = []rune(text)
	}
	spots, aligned := align(text, doc)
	g.lines++ // an empty file predicts that the document has no mentions
	for number, a := range annotations(m.text) {
		switch at := (place{m.name, number}); {
		case a.spans == nil:
			g.add(at, "%s is not a brat annotation such as T1 TAB TYPE 12 20 TAB TEXT", quoted(a.line))
		case !g.checkSpans(at, a.spans):
		case !aligned:
			g.add(at, "the .txt file is not the text of document %s; use the text of the download", quoted(doc.ID))
			return
		case !given && a.misses(assumed):
			g.add(at, "%s is not at these offsets when each sentence is a line; add the .txt file that they count through", quoted(a.text))
		default:
			g.addAnnotation(at, spots, a.mentionRecord)
		}
	}
}

// addAnnotation moves a mention's offsets from the document into the sentence where it starts.
func (g *reading) addAnnotation(at place, spots []spot, r mentionRecord) {
	var sentence *corpus.Sentence
	for i, span := range r.spans {
		if span.Start >= len(spots) || sentence != nil && spots[span.Start].sentence != sentence {
			g.add(at, "the mention does not lie in one sentence of the document")
			return
		}
		first, last := spots[span.Start], spots[min(span.End, len(spots))-1]
		sentence = first.sentence
		r.spans[i] = corpus.Span{Start: first.offset, End: last.offset + 1}
		if last.sentence != sentence || span.End > len(spots) {
			r.spans[i].End = first.offset + span.End - span.Start
		}
	}
	r.sentence = sentence.ID
	g.addMention(at, r)
}
