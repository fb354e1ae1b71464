// Package runfile turns the bytes of a run file into records with line numbers.
// It knows a task's labels, but no split and no gold: a [Receiver] tells it
// which values are ids, and holds the records against the documents.
//
// An upload is unpacked (unpack.go), the run is found among its files (members.go),
// and one of the layouts in layout.go reads it. A layout with fixed fields, as brat and those of
// standoff.go have, hands its records (records.go) straight to the Receiver. The others make a table
// (table.go), whose columns are profiled, and the rule in prediction.go says which is the prediction.
package runfile

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/internal/unpack"
)

// An IDKind is what an id names.
type IDKind int

// The kinds of id.
const (
	SentenceID IDKind = iota
	MentionID
	PairID
	DocumentID
	idKinds
)

// A Receiver takes the records of one file, and adds its own problems to the same Refusal.
// It must copy any string of theirs that it keeps past the end of Parse, but for labels.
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
	AddConcept(Concept)
	AddConceptRelation(ConceptRelation)
	BeginSentence(Sentence)
	// BeginDocument takes the word that a run covers a document, and reports whether the split has it.
	BeginDocument(at Place, id string) bool
	// AddDocument reports whether the document's relations can be read too.
	AddDocument(Document) bool
}

// A Parser reads the run files of one task. It is safe for concurrent use.
type Parser struct {
	task   corpus.Task
	labels *vocabulary
	// example is a line of the official layout, for messages.
	example string
	// byDocument says that a run may name documents, and count offsets through them.
	byDocument bool
	// ofMentions reads the mentions of an end-to-end run, as those of an entities task.
	ofMentions *Parser
}

// NewParser returns a parser whose messages show the example line.
func NewParser(task corpus.Task, example string) *Parser {
	p := &Parser{task: task, labels: newVocabulary(task), example: example, byDocument: isByDocument(task)}
	if isEndToEnd(task) {
		entities := corpus.Task{Name: task.Name, Kind: corpus.Entities, Types: task.MentionTypes, Dialect: task.Dialect}
		p.ofMentions = NewParser(entities, example)
		p.ofMentions.byDocument = true
	}
	return p
}

func isEndToEnd(t corpus.Task) bool { return t.Kind.AsksMentions() && t.Kind.AsksRelations() }

func isOfConcepts(t corpus.Task) bool { return t.Kind.AsksConcepts() || t.Kind.RelatesConcepts() }

func relatesMentions(t corpus.Task) bool { return t.Kind.AsksRelations() && !t.Kind.RelatesConcepts() }

func isByDocument(t corpus.Task) bool {
	return t.RunningText || t.AnyPair || isEndToEnd(t) || isOfConcepts(t)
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
	Options
	receiver Receiver
	// endToEnd stays set while the Parser is that of the run's mentions.
	endToEnd bool
	// layout is the one that the team named, or nil.
	layout      *layoutReader
	description Description
	// unpackers hold what is left of the limits on archives, at each depth.
	unpackers [MaxArchiveNesting]unpack.Unpacker
	// scratch holds what is unpacked or rewritten, and copying is for filling it.
	scratch tempfile.Buffer
	copying []byte
	// buffers are those of keptRows.
	buffers []*tempfile.Buffer
	// release gives back the memory that was reserved.
	release func()
	// err is what went wrong, if that is not the file.
	err error
	// uncounted has the labels that the task does not count, and how often each was predicted.
	uncounted map[string]int
}

// Options say how to read one file.
type Options struct {
	// Layout is empty if it is to be recognised.
	Layout Layout
	Limits Limits
	// Reserve, if set, waits for the memory that reading is about to take.
	Reserve func(bytes int64) (release func(), err error)
}

// Parse sends a file's records to a receiver, and its problems to a refusal. It does not copy the file.
// An error is no fault of the file's: Reserve gave it, or there was no room to unpack.
func (p *Parser) Parse(file []byte, options Options, to Receiver, refusal *Refusal) (Description, error) {
	f := &parsing{
		Parser: p, Refusal: refusal, Options: options, receiver: to, endToEnd: p.ofMentions != nil,
		layout: findLayout(options.Layout), uncounted: map[string]int{}, release: func() {},
	}
	defer f.close()
	members := f.unpack(asString(file))
	f.checkRecords(members)
	f.checkPieces(members)
	size := 0
	for _, m := range members {
		size += len(m.text)
	}
	f.reserve(size, len(members))
	if !f.Failed() {
		f.readMembers(members)
	}
	f.noticeUncounted()
	f.description.Prediction = strings.Clone(f.description.Prediction)
	return f.description, f.err
}

// wantsMentions and wantsConcepts say what a table's rows are, if not pairs of mentions.
func (f *parsing) wantsMentions() bool { return f.task.Kind == corpus.Entities }
func (f *parsing) wantsConcepts() bool { return f.byDocument && isOfConcepts(f.task) }

// asMentions has read take the records for mentions, which in an end-to-end task have types of their own.
func (f *parsing) asMentions(read func()) {
	whole := f.Parser
	if whole.ofMentions != nil {
		f.Parser = whole.ofMentions
	}
	read()
	f.Parser = whole
}

// inTurn calls read once or, in an end-to-end task, for the mentions and then for the relations that name them.
func (f *parsing) inTurn(read func()) {
	f.asMentions(read)
	if !f.endToEnd || f.Failed() {
		return
	}
	ofMentions := f.description.Prediction
	read()
	if ofRelations := f.description.Prediction; ofMentions != "" && ofRelations != "" {
		f.description.Prediction = ofMentions + ", and " + ofRelations
	} else {
		f.description.Prediction = ofMentions + ofRelations
	}
}

func (f *parsing) isID(value string) bool {
	return f.receiver.Has(SentenceID, value) || f.receiver.Has(MentionID, value) || f.receiver.Has(PairID, value) ||
		f.isDocument(value)
}

func (f *parsing) isDocument(value string) bool {
	return f.byDocument && f.receiver.Has(DocumentID, value)
}
