// Package runfile turns the bytes of a run file into records with line numbers.
// It knows a task's labels, but no split and no gold: a [Receiver] tells it
// which values are ids, and holds the records against the documents.
//
// An upload is unpacked (unpack.go), the run is found among its files (members.go),
// and one of the layouts in layout.go reads it. A layout with fixed fields, as brat is,
// hands its records straight to the Receiver. The others make a table (table.go), whose
// columns are profiled, and the rule in prediction.go says which is the prediction.
package runfile

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/unpack"
)

// A Pair is the answer for one pair, which it names by id, by mentions or by both.
type Pair struct {
	At Place
	// Sentence is optional.
	Sentence, ID, E1, E2 string
	Label                corpus.Label
}

// A Mention is a predicted mention or, if it has a Tag, one token.
type Mention struct {
	At Place
	// Sentence is empty in the Sentence that began last, and in a file of tokens with no ids.
	Sentence string
	// Spans exclude their end. A token may have none, and is then found by its Text.
	Spans []corpus.Span
	// Start is where the file says that such a token starts, or -1.
	Start int
	// Text is what the run says that the spans cover, or empty.
	Text string
	// Type is empty for a mention of no type.
	Type string
	Tag  Tag
}

// A Sentence is a record that lists mentions. It is known by its ID, or else by
// its Text, or else by how many came before it.
type Sentence struct {
	At       Place
	ID, Text string
}

// An IDKind is what an id names.
type IDKind int

// The kinds of id.
const (
	SentenceID IDKind = iota
	MentionID
	PairID
	idKinds
)

// A Receiver takes the records of one file, and adds its own problems to the same Refusal.
type Receiver interface {
	// Has reports whether the split has this id.
	Has(kind IDKind, id string) bool
	// Excused reports whether a line on an id that the split lacks is left out, not refused.
	Excused(id string) bool
	// Unknown takes a line on an id that the split lacks. The thing is what the id should name.
	Unknown(at Place, thing, id string)
	// EndsIncluded reports whether these mentions fit their sentences better when one character longer.
	EndsIncluded(mentions []Mention) bool

	AddPair(Pair)
	AddMention(Mention)
	BeginSentence(Sentence)
	AddDocument(Document)
}

// A Parser reads the run files of one task. It is safe for concurrent use.
type Parser struct {
	task   corpus.Task
	labels *vocabulary
	// example is a line of the official layout, for messages.
	example string
}

// NewParser returns a parser whose messages show the example line.
func NewParser(task corpus.Task, example string) *Parser {
	return &Parser{task: task, labels: newVocabulary(task), example: example}
}

// A Description says, in words for people, how a file was read.
type Description struct {
	Layout, Prediction string
	Notices            []string
}

// A parsing is the state of one call of Parse.
type parsing struct {
	*Parser
	*Refusal
	receiver Receiver
	// layout is the one that the team named, or nil.
	layout      *layoutReader
	description Description
	// unpacker holds what is left of the limits on archives.
	unpacker unpack.Unpacker
	// uncounted has the labels that the task does not count, and how often each was predicted.
	uncounted map[string]int
}

// Parse sends a file's records to a receiver, and its problems to a refusal.
func (p *Parser) Parse(file []byte, layout Layout, to Receiver, refusal *Refusal) Description {
	f := &parsing{Parser: p, Refusal: refusal, receiver: to, layout: findLayout(layout), uncounted: map[string]int{}}
	members := f.unpack(file)
	f.checkRecords(members)
	if !f.Failed() {
		f.readMembers(members)
	}
	f.noticeUncounted()
	return f.description
}

func (f *parsing) wantsMentions() bool { return f.task.Kind == corpus.Entities }

func (f *parsing) isID(value string) bool {
	return f.receiver.Has(SentenceID, value) || f.receiver.Has(MentionID, value) || f.receiver.Has(PairID, value)
}
