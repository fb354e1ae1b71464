package runfile

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A Pair is the answer for two mentions, which it names by the id of their pair, by their own or by both.
type Pair struct {
	At Place
	// Sentence is optional. With a Document, E1 and E2 need be unique only there.
	Document, Sentence, ID, E1, E2 string
	Label                          corpus.Label
	Direction                      Direction
	// Uncounted says that the label is None only because the task does not count the one that was written.
	Uncounted bool
}

// A Direction is what a label such as Cause-Effect(e2,e1) says of its two arguments.
type Direction int8

// Forward is from the first to the second.
const (
	NoDirection Direction = iota
	Forward
	Backward
)

func directionOf(isBackward bool) Direction {
	if isBackward {
		return Backward
	}
	return Forward
}

// A Mention is a predicted mention or, if it has a Tag, one token. In a task
// that gives the mentions it is one of those, under the id that the run has for it.
type Mention struct {
	At Place
	// Offsets count through the Sentence or, if there is none, through the Document.
	// Both are empty in the Sentence that began last, and in a file of tokens with no ids.
	Document, Sentence string
	// ID is optional. It is the run's own, for its relations to name.
	ID string
	// Spans exclude their end. A token may have none, and is then found by its Text.
	Spans []corpus.Span
	// Start is where the file says that such a token starts, or -1.
	Start int
	// Text is what the run says that the spans cover, or empty.
	Text string
	// Type is empty for a mention of no type.
	Type string
	Tag  format.Tag
}

// A Sentence is a record that lists mentions. It is known by its ID, or else by
// its Text, or else by how many came before it.
type Sentence struct {
	At       Place
	ID, Text string
}

// A Concept is one that a document is predicted to name. Its ID is in normal form, and its Type may be empty.
type Concept struct {
	At                 Place
	Document, ID, Type string
}

// A ConceptRelation is the answer for two concepts of a document, whose ids are in normal form.
type ConceptRelation struct {
	At                   Place
	Document, Head, Tail string
	Label                corpus.Label
	// Novel is nil if the run does not say.
	Novel *bool
}
