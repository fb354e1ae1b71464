package scoring

import (
	"iter"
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
	switch kind {
	case corpus.Entities:
		return []ErrorKind{FalsePositive, FalseNegative, WrongType, WrongSpan}
	case corpus.Classification:
		return []ErrorKind{FalsePositive, FalseNegative, WrongType}
	}
	return []ErrorKind{FalsePositive, FalseNegative}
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
	task, word := t.scorer.task, strings.ToLower(strings.TrimSpace(f.Word))
	agrees := func(wanted, value string) bool { return wanted == "" || strings.EqualFold(wanted, value) }
	mistakes := []Mistake{}
	for doc, o := range t.wrong() {
		if agrees(string(f.Kind), string(o.errorKind())) && agrees(f.Source, doc.Source) &&
			(agrees(f.Label, o.gold.name(task)) || agrees(f.Label, o.predicted.name(task))) &&
			(word == "" || strings.Contains(strings.ToLower(t.scorer.sentences[o.sentence].Text), word)) {
			mistakes = append(mistakes, t.mistake(doc, o))
		}
	}
	return mistakes
}

func (t *Table) wrong() iter.Seq2[*document, outcome] {
	return func(yield func(*document, outcome) bool) {
		for _, r := range t.rows {
			for _, o := range r.outcomes {
				if !o.right() && !yield(r.document, o) {
					return
				}
			}
		}
	}
}

func (o outcome) errorKind() ErrorKind {
	switch {
	case o.gold == none:
		return FalsePositive
	case o.predicted == none:
		return FalseNegative
	case o.inexact:
		return WrongSpan
	}
	return WrongType
}

// spans are those of the pair's two drugs, or of the gold and the predicted mention.
func (t *Table) spans(o outcome) (first, second []corpus.Span) {
	if t.scorer.task.Kind != corpus.Entities {
		sentence := t.scorer.sentences[o.sentence]
		pair := sentence.Pairs[o.item]
		return sentence.Mentions[pair.E1].Spans, sentence.Mentions[pair.E2].Spans
	}
	if o.gold != none {
		first = t.scorer.mentions[o.sentence][o.item].Spans
	}
	if o.predicted != none {
		second = t.mentions[o.sentence][o.guess].Spans
	}
	return first, second
}

// itemID names what an outcome is about, alike in the tables of all runs.
func (t *Table) itemID(o outcome) string {
	sentence := t.scorer.sentences[o.sentence]
	if t.scorer.task.Kind != corpus.Entities {
		return sentence.Pairs[o.item].ID
	}
	gold, predicted := t.spans(o)
	if o.gold == none {
		return mentionID(sentence, predicted)
	}
	return mentionID(sentence, gold)
}

func mentionID(sentence *corpus.Sentence, spans []corpus.Span) string {
	return sentence.ID + "|" + formatSpans(spans)
}

func (t *Table) mistake(doc *document, o outcome) Mistake {
	task, sentence := t.scorer.task, t.scorer.sentences[o.sentence]
	first, second := t.spans(o)
	firstMark, secondMark := MarkE1, MarkE2
	if task.Kind == corpus.Entities {
		firstMark, secondMark = MarkGold, MarkPredicted
	}
	return Mistake{
		Kind: o.errorKind(), ID: t.itemID(o), DocumentID: doc.ID, SentenceID: sentence.ID, Source: doc.Source,
		Gold: o.gold.name(task), Predicted: o.predicted.name(task),
		First: spanText(sentence.Text, first...), Second: spanText(sentence.Text, second...),
		Segments: segments(sentence.Text, first, second, firstMark, secondMark),
	}
}
