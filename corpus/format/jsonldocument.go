package format

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file reads what JSON Lines has for whole texts and for concepts.

// A sentenceList says where a document's sentences lie. Other tools use the key for other things, which are not read.
type sentenceList struct {
	bounds []corpus.SentenceBounds
	unread bool
}

func (l *sentenceList) UnmarshalJSON(value []byte) error {
	var records []struct {
		ID scalar `json:"id"`
		spanRecord
	}
	if l.unread = json.Unmarshal(value, &records) != nil; l.unread || records == nil {
		return nil
	}
	bounds := make([]corpus.SentenceBounds, len(records))
	for i, record := range records {
		span, err := parsePossibleSpan(record.Start.text, record.End.text)
		if err != nil {
			return err
		}
		bounds[i] = corpus.SentenceBounds{ID: record.ID.text, Span: span}
	}
	l.bounds = bounds
	return nil
}

// A conceptList is a list of ids. Any other value is not read.
type conceptList struct {
	ids    []string
	unread bool
}

func (l *conceptList) UnmarshalJSON(value []byte) error {
	var ids []scalar
	if l.unread = json.Unmarshal(value, &ids) != nil; l.unread {
		return nil
	}
	for _, id := range ids {
		if normal := NormalConcept(id.text); normal != "" {
			l.ids = append(l.ids, normal)
		}
	}
	l.ids = withoutRepeats(l.ids)
	return nil
}

// addLine takes a sentence of the document or, if the line lists sentences, all of it.
func (d *Document) addLine(record sentenceRecord) error {
	isWhole := record.Sentences.bounds != nil
	if d.Unsplit != nil || isWhole && len(d.Sentences) > 0 {
		return errors.New(`a document that lists its "sentences" must have one line, and this is its second`)
	}
	if err := d.addSentenceRecord(record); err != nil {
		return err
	}
	last := d.Sentences[len(d.Sentences)-1]
	if record.Sentences.unread {
		d.noteUnread(`the key "sentences" of a sentence`)
	}
	if record.Concepts.unread || !namesAll(last.Mentions, record.Concepts.ids) {
		d.noteUnread(`"concepts" that no mention has`)
	}
	if !isWhole {
		return nil
	}
	d.Unsplit = &RunningText{Text: []rune(last.Text), Mentions: last.Mentions, Sentences: record.Sentences.bounds}
	d.Sentences = nil
	for i := range d.Relations {
		d.Relations[i].Listed = false
	}
	return nil
}

func namesAll(mentions []corpus.Mention, ids []string) bool {
	if len(ids) == 0 {
		return true
	}
	named := map[string]bool{}
	for _, concept := range corpus.ConceptsOf(mentions) {
		named[concept.ID] = true
	}
	return !slices.ContainsFunc(ids, func(id string) bool { return !named[id] })
}
