package scoring

import (
	"iter"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// An ErrorKind is a way of being wrong. Its value is fit for a flag or a URL.
type ErrorKind string

// An error of several kinds is of the first that applies.
const (
	FalsePositive  ErrorKind = "false-positive"
	FalseNegative  ErrorKind = "false-negative"
	WrongSpan      ErrorKind = "wrong-span"
	WrongType      ErrorKind = "wrong-type"
	WrongDirection ErrorKind = "wrong-direction"
	WrongNovelty   ErrorKind = "wrong-novelty"
)

// Words is the kind as people read it: "false positive".
func (k ErrorKind) Words() string { return strings.ReplaceAll(string(k), "-", " ") }

// ErrorKinds lists the errors that a task can have. Those of an end-to-end task are of its relations.
func ErrorKinds(task corpus.Task) []ErrorKind {
	kinds := []ErrorKind{FalsePositive, FalseNegative}
	if task.Kind.Typed() {
		kinds = append(kinds, WrongType)
	}
	if mainUnitOf(task.Kind) == mentionUnit {
		kinds = append(kinds, WrongSpan)
	}
	if task.Kind.AsksRelations() && task.Directed {
		kinds = append(kinds, WrongDirection)
	}
	if task.Novelty {
		kinds = append(kinds, WrongNovelty)
	}
	return kinds
}

// A Mistake is one error of a run. It gives away gold.
type Mistake struct {
	Kind ErrorKind `json:"kind"`
	// ID names what the error is about. A pair with several labels may have several errors.
	//
	//	a listed pair                  its id
	//	two other given mentions       mention|mention
	//	a mention (the gold's, if any) sentence|start-last, or in a running text document|start-end
	//	two mentions that a run finds  both of those, with a document named once
	//	a concept, or two              document|concept, document|concept|concept
	ID         string `json:"id"`
	DocumentID string `json:"document_id"`
	// SentenceID is that of the passage's first sentence. An error of concepts has none.
	SentenceID string `json:"sentence_id"`
	Source     string `json:"source,omitempty"`
	// Gold and Predicted are among LabelNames.
	Gold      string `json:"gold"`
	Predicted string `json:"predicted"`
	// First and Second are a relation's head and tail, as the gold has them if it has the relation. Otherwise they
	// are the gold's and the run's mention or concept, of which one may be empty. A concept is "aspirin (D001241)".
	First  string `json:"first"`
	Second string `json:"second"`
	// Note says in sentences what the labels do not: a wrong direction, novelty or argument.
	Note     string    `json:"note,omitempty"`
	Segments []Segment `json:"segments"`
}

// Sentence is the text of the mistake's passage.
func (m Mistake) Sentence() string {
	var text strings.Builder
	for _, segment := range m.Segments {
		text.WriteString(segment.Text)
	}
	return text.String()
}

// A Filter keeps the errors that agree with all its fields that are set.
// Letter case does not matter.
type Filter struct {
	Kind ErrorKind
	// Label is the gold or the predicted label.
	Label  string
	Source string
	// Word is any text that the passage holds, or a concept's id.
	Word string
}

// Errors lists the errors that the filter keeps, by document id and then in
// the order of the text, or of the concepts' ids.
func (t *Table) Errors(f Filter) []Mistake { return mistakesOf(t.kept(f)) }

func mistakesOf(items iter.Seq[item]) []Mistake {
	mistakes := []Mistake{}
	for it := range items {
		mistakes = append(mistakes, it.mistake())
	}
	return mistakes
}

// kept yields the errors that the filter keeps.
func (t *Table) kept(f Filter) iter.Seq[item] {
	return func(yield func(item) bool) {
		search := wordSearch{word: f.word()}
		for it := range t.wrong(true) {
			if f.keepsMatch(it.task, it.document.Source, it.match) && search.finds(it) && !yield(it) {
				return
			}
		}
	}
}

func (f Filter) word() string { return strings.ToLower(strings.TrimSpace(f.Word)) }

// keepsMatch leaves the word aside.
func (f Filter) keepsMatch(task *corpus.Task, source string, m match) bool {
	agrees := func(wanted, value string) bool { return wanted == "" || strings.EqualFold(wanted, value) }
	if !agrees(string(f.Kind), string(m.errorKind())) || !agrees(f.Source, source) {
		return false
	}
	return f.Label == "" || agrees(f.Label, m.gold.name(*task)) || agrees(f.Label, m.predicted.name(*task))
}

// A wordSearch remembers the last text that it searched, since many errors in a row may share a long one.
type wordSearch struct {
	word, text string
	found      bool
}

func (s *wordSearch) finds(it item) bool {
	if s.word == "" || it.isAboutConcept(s.word) {
		return true
	}
	if text := it.passage().text; text != s.text {
		s.text, s.found = text, strings.Contains(strings.ToLower(text), s.word)
	}
	return s.found
}

func (it item) isAboutConcept(id string) bool {
	if it.isRelation() {
		r, _ := it.relation()
		return strings.EqualFold(r.Head.Concept, id) || strings.EqualFold(r.Tail.Concept, id)
	}
	return it.unit == conceptUnit && strings.EqualFold(it.concept(), id)
}

func (m match) errorKind() ErrorKind {
	switch {
	case m.gold == none:
		return FalsePositive
	case m.predicted == none:
		return FalseNegative
	case m.inexact:
		return WrongSpan
	case m.gold != m.predicted:
		return WrongType
	case m.reversed:
		return WrongDirection
	}
	return WrongNovelty
}

func (it item) mistake() Mistake {
	shown := it.passage()
	m := Mistake{
		Kind:       it.errorKind(),
		ID:         it.id(),
		DocumentID: it.document.ID,
		Source:     it.document.Source,
		Gold:       it.gold.name(*it.task),
		Predicted:  it.predicted.name(*it.task),
	}
	if isOfConcepts(it.task) {
		m.First, m.Second = it.conceptNames()
	} else {
		m.SentenceID = it.document.Bounds[shown.sentence].ID
		m.First, m.Second = spanText(shown.text, shown.first...), spanText(shown.text, shown.second...)
	}
	if it.isRelation() {
		m.Note = it.note(m.First, m.Second)
		m.Segments = shown.segments(MarkE1, MarkE2)
	} else {
		m.Segments = shown.segments(MarkGold, MarkPredicted)
	}
	return m
}

func (it item) conceptNames() (first, second string) {
	name := func(concept string) string { return conceptName(it.document.Document, concept, it.mentionsOf(concept)) }
	switch {
	case it.isRelation():
		r, _ := it.relation()
		return name(r.Head.Concept), name(r.Tail.Concept)
	case it.gold != none:
		return name(it.concept()), ""
	}
	return "", name(it.concept())
}
