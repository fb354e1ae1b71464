// Package corpus is the data model of a shared task: documents, the annotations
// on them, and the kinds of task. It knows nothing of files, HTTP, SQL or scores.
//
// The JSON form of its types is what the database and the results archive
// store, so a field may be added but never renamed.
package corpus

import "strings"

// A Document is a text, with what a relation task may give a system beside it.
// It has no field for relations.
type Document struct {
	ID string `json:"id"`
	// Name is the file's name without folder or extension.
	Name string `json:"name"`
	// Source is the collection it comes from, such as DrugBank or MedLine.
	Source string `json:"source,omitempty"`
	Text   string `json:"text"`
	// Bounds say where the sentences lie, in the order of the text. Sentences gives them whole.
	Bounds []SentenceBounds `json:"sentences"`
	// Mentions are in the order of their sentences.
	Mentions []Mention `json:"mentions,omitempty"`
	// Pairs are the candidates that the corpus lists or, with Task.AnyPair, those that are
	// offered to systems. They are in the order of their sentences.
	Pairs []Pair `json:"pairs,omitempty"`
}

// SentenceBounds are the id of a sentence and its place in the document.
type SentenceBounds struct {
	ID string `json:"id"`
	Span
}

// A Span counts characters, not bytes, from the start of the text that it is in:
// a Document's or a Sentence's. It excludes its end, whatever its file does.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Compare orders spans by their start, and then by their end.
func (s Span) Compare(other Span) int {
	if s.Start != other.Start {
		return s.Start - other.Start
	}
	return s.End - other.End
}

// Union returns the shortest span that holds both.
func (s Span) Union(other Span) Span {
	return Span{Start: min(s.Start, other.Start), End: max(s.End, other.End)}
}

// TextUnder returns the text under the spans, with a space between them. It
// leaves out what lies past the text's end, and stops at MaxSentenceLength.
func TextUnder(text []rune, spans []Span) string {
	parts := make([]string, len(spans))
	room := MaxSentenceLength
	for i, span := range spans {
		start := min(span.Start, len(text))
		end := min(span.End, len(text), start+room)
		parts[i] = string(text[start:end])
		room -= end - start
	}
	return strings.Join(parts, " ")
}

// A Pair is two mentions of one sentence that may be related. It has no field for its label.
type Pair struct {
	ID string `json:"id"`
	// E1 and E2 index the mentions of the Document or Sentence that lists the pair.
	E1 int `json:"e1"`
	E2 int `json:"e2"`
}

// Relate returns the relation that gives one of the document's pairs a label.
func (d *Document) Relate(pair int, label Label) Relation {
	return Relation{
		Head:  Argument{Mention: d.Pairs[pair].E1},
		Tail:  Argument{Mention: d.Pairs[pair].E2},
		Label: label,
		Pair:  pair,
	}
}
