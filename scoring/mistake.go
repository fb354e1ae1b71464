package scoring

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// An ErrorKind is a way of being wrong. Its value is fit for a flag or a URL.
type ErrorKind string

// WrongSpan occurs only in an entities task, where it comes before WrongType.
const (
	FalsePositive ErrorKind = "false-positive"
	FalseNegative ErrorKind = "false-negative"
	WrongType     ErrorKind = "wrong-type"
	WrongSpan     ErrorKind = "wrong-span"
)

// Words is the kind as people read it: "false positive".
func (k ErrorKind) Words() string { return strings.ReplaceAll(string(k), "-", " ") }

// ErrorKinds lists the errors that a kind of task can have.
func ErrorKinds(kind corpus.Kind) []ErrorKind {
	kinds := []ErrorKind{FalsePositive, FalseNegative}
	if kind.Typed() {
		kinds = append(kinds, WrongType)
	}
	if !kind.AsksRelations() {
		kinds = append(kinds, WrongSpan)
	}
	return kinds
}

// A Mistake is one error of a run. It gives away gold.
type Mistake struct {
	Kind ErrorKind `json:"kind"`
	// ID is the pair's id. For a mention it is "sentence|start-end", with the
	// gold's offsets if there are any.
	ID         string `json:"id"`
	DocumentID string `json:"document_id"`
	SentenceID string `json:"sentence_id"`
	Source     string `json:"source,omitempty"`
	// Gold and Predicted are among LabelNames.
	Gold      string `json:"gold"`
	Predicted string `json:"predicted"`
	// First and Second are the pair's two drugs, or the text of the gold and of
	// the predicted mention, of which one may be empty.
	First    string    `json:"first"`
	Second   string    `json:"second"`
	Segments []Segment `json:"segments"`
}

// Sentence is the whole text of the mistake's sentence.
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
	// Word is any text that the sentence holds.
	Word string
}

// Errors lists the errors that the filter keeps, by document id and then in the order of the text.
func (t *Table) Errors(f Filter) []Mistake {
	mistakes := []Mistake{}
	for it := range t.wrong() {
		if f.keeps(it) {
			mistakes = append(mistakes, it.mistake())
		}
	}
	return mistakes
}

func (f Filter) keeps(it item) bool {
	agrees := func(wanted, value string) bool { return wanted == "" || strings.EqualFold(wanted, value) }
	if !agrees(string(f.Kind), string(it.errorKind())) || !agrees(f.Source, it.document.Source) {
		return false
	}
	if !agrees(f.Label, it.gold.name(*it.task)) && !agrees(f.Label, it.predicted.name(*it.task)) {
		return false
	}
	word := strings.ToLower(strings.TrimSpace(f.Word))
	return word == "" || strings.Contains(strings.ToLower(it.place().text), word)
}

func (m match) errorKind() ErrorKind {
	switch {
	case m.gold == none:
		return FalsePositive
	case m.predicted == none:
		return FalseNegative
	case m.inexact:
		return WrongSpan
	}
	return WrongType
}

func (it item) mistake() Mistake {
	place := it.place()
	firstMark, secondMark := MarkGold, MarkPredicted
	if it.task.Kind.AsksRelations() {
		firstMark, secondMark = MarkE1, MarkE2
	}
	return Mistake{
		Kind:       it.errorKind(),
		ID:         it.id(),
		DocumentID: it.document.ID,
		SentenceID: it.document.Bounds[place.sentence].ID,
		Source:     it.document.Source,
		Gold:       it.gold.name(*it.task),
		Predicted:  it.predicted.name(*it.task),
		First:      spanText(place.text, place.first...),
		Second:     spanText(place.text, place.second...),
		Segments:   segments(place.text, place.first, place.second, firstMark, secondMark),
	}
}
