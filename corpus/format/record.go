package format

import "github.com/ddiboard/ddiboard/corpus"

// A Kind is what a record states.
type Kind int

// The kinds of record.
const (
	// Unknown is a line that the format does not have. Its record has an Err.
	Unknown Kind = iota
	Mention
	Relation
	// Event relates things, but not as a pair. A relation of three is one too.
	Event
	// Concept gives a mention its id in a database.
	Concept
	Attribute
	// Note is an annotator's comment.
	Note
	// Passage is a part of a document's text, such as its title.
	Passage
)

// A Record is one annotation, as a line of a corpus or of a run states it.
type Record struct {
	Kind Kind
	// Line counts from 1. Source is that line, for messages.
	Line   int
	Source string
	// Err says what is wrong with the line, in words for users. What could be read of it is still set.
	Err error

	// Document is the id of its document, in a format whose files hold many.
	Document string
	// ID is unique only in its document.
	ID string
	// Type is a mention's type or a relation's label.
	Type string

	// Spans are a mention's, in the order written. They may be negative or reversed, to be refused as that.
	Spans []corpus.Span
	// Text is what the file says that they cover, or a passage's own.
	Text string
	// Offset is where a passage starts in its document, in characters.
	Offset int
	// IsSentence says that a passage is one sentence.
	IsSentence bool

	// Concepts are a mention's ids in a database, as NormalConcept gives them.
	Concepts []string

	// Head and Tail are the ids of a relation's mentions or, with OfConcepts, of its concepts.
	// The Head of a Concept is the mention that names it, if there is one. That of an Event is its trigger.
	Head, Tail string
	OfConcepts bool
	// Novel is nil if the line does not say.
	Novel *bool
	// Directed says that the file gives the two different roles, and not merely an order.
	Directed bool

	// Unread describes what else it holds. It never quotes a value, which may be an answer.
	Unread []string
}
