package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A wholeText is the text of a document that keeps its file's offsets, and where the draft's sentences lie in it.
type wholeText struct {
	text   []rune
	bounds []corpus.Span
}

var errNoText = errors.New("it has mentions, but its text is empty")

// keepWhole cuts the text without regard to the mentions, which may be gold. Each goes to the sentence where it starts.
func (d *draft) keepWhole(running *format.RunningText) error {
	bounds, err := sentenceBounds(running, d.format)
	if err != nil {
		return err
	}
	if len(bounds) == 0 && len(running.Mentions) > 0 {
		return errNoText
	}
	d.whole = &wholeText{text: running.Text}
	d.Sentences = nil
	for _, b := range bounds {
		d.whole.bounds = append(d.whole.bounds, b.Span)
		d.Sentences = append(d.Sentences, corpus.Sentence{ID: b.ID, Text: string(running.Text[b.Start:b.End])})
	}
	doc := corpus.Document{Bounds: bounds}
	for _, m := range running.Mentions {
		if err := checkInText(m, running.Text); err != nil {
			return err
		}
		slices.SortFunc(m.Spans, corpus.Span.Compare)
		m.Sentence = doc.SentenceAt(m.Spans[0].Start)
		sentence := &d.Sentences[m.Sentence]
		sentence.Mentions = append(sentence.Mentions, doc.InSentence(m))
	}
	return nil
}

// sentenceBounds are the file's own, or else our cuts. The first starts with the text, so no mention lies before it.
func sentenceBounds(running *format.RunningText, from format.Name) ([]corpus.SentenceBounds, error) {
	bounds := slices.Clone(running.Sentences)
	if len(bounds) == 0 {
		split := splitPassages
		if from == format.Standoff { // its lines may be wrapped
			split = corpus.SplitSentences
		}
		for _, span := range split(string(running.Text)) {
			bounds = append(bounds, corpus.SentenceBounds{Span: span})
		}
	}
	end := 0
	for _, b := range bounds {
		if b.Start < end || b.End < b.Start || b.End > len(running.Text) {
			return nil, fmt.Errorf("the sentence at %d-%d is out of order, or outside the text", b.Start, b.End)
		}
		end = b.End
	}
	if len(bounds) > 0 {
		bounds[0].Start = 0
	}
	return bounds, nil
}

// splitPassages finds the sentences of a text that has a passage, such as a title, on each line.
func splitPassages(text string) []corpus.Span {
	var spans []corpus.Span
	start := 0
	for line := range strings.Lines(text) {
		for _, span := range corpus.SplitSentences(line) {
			spans = append(spans, corpus.Span{Start: start + span.Start, End: start + span.End})
		}
		start += utf8.RuneCountInString(line)
	}
	return spans
}

func checkInText(m corpus.Mention, text []rune) error {
	for _, span := range m.Spans {
		if span.End <= len(text) {
			continue
		}
		name := m.ID
		if name == "" {
			name = fmt.Sprintf("the mention %.80q", m.Text)
		}
		return fmt.Errorf("%s ends at %d, but the text has %d characters", name, span.End, len(text))
	}
	return nil
}

// textFrom returns the text that the mentions of a sentence may cover, from the sentence's start.
func (d *draft) textFrom(sentence int) []rune {
	if d.whole == nil {
		return []rune(d.Sentences[sentence].Text)
	}
	return d.whole.text[d.whole.bounds[sentence].Start:]
}

// document returns the draft as the model has it.
func (d *draft) document() corpus.Document {
	doc := d.Document()
	if d.whole == nil {
		return doc
	}
	for i, m := range doc.Mentions {
		doc.Mentions[i] = doc.InSentence(m)
		doc.Mentions[i].Sentence = m.Sentence
	}
	doc.Text = string(d.whole.text)
	for s, span := range d.whole.bounds {
		doc.Bounds[s].Span = span
	}
	for i, m := range doc.Mentions {
		doc.Mentions[i] = doc.InDocument(m.Sentence, m)
	}
	return doc
}
