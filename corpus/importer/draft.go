package importer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A draft is a document on its way from its file into a split. Its relations
// still name their mentions by id, and its sentences have no pairs yet.
type draft struct {
	corpus.SentenceDocument
	file      string
	relations []relation
	// events and unread are those of the format.Document.
	events  []string
	unread  map[string]bool
	offsets offsetTally
}

// A relation has its file's own word for a Label, until a labelReader has read it.
type relation struct {
	format.RawRelation
	// leftOut marks a relation whose type does not count in the task.
	leftOut bool
}

// newDraft checks a document's offsets, and cuts it into sentences if its file did not.
func newDraft(doc *format.Document) (*draft, error) {
	d := &draft{SentenceDocument: doc.SentenceDocument, file: doc.Files[0], events: doc.Events, unread: doc.Unread}
	d.relations = make([]relation, len(doc.Relations))
	for i, r := range doc.Relations {
		d.relations[i].RawRelation = r
	}
	if doc.Unsplit == nil {
		d.offsets = tallyOffsets(d.Sentences)
		return d, nil
	}
	d.offsets.check(doc.Unsplit.Text, 0, doc.Unsplit.Mentions)
	sentences, err := cutIntoSentences(doc.Unsplit.Text, doc.Unsplit.Mentions)
	if err != nil {
		if cause := d.offsets.cause(); cause != "" {
			return nil, fmt.Errorf("%w; %s", err, cause)
		}
		return nil, err
	}
	d.Sentences = sentences
	return d, nil
}

// cutIntoSentences never cuts through a mention. It changes the mentions, whose spans count through the whole text.
func cutIntoSentences(text []rune, mentions []corpus.Mention) ([]corpus.Sentence, error) {
	slices.SortStableFunc(mentions, compareSpans)
	rest := corpus.SplitSentences(string(text))
	if len(rest) == 0 && len(mentions) > 0 {
		return nil, errors.New("it has mentions, but its text is empty")
	}
	var sentences []corpus.Sentence
	for len(rest) > 0 {
		bounds := rest[0]
		rest = rest[1:]
		var held []corpus.Mention
		for len(mentions) > 0 && (len(rest) == 0 || mentions[0].Spans[0].Start < rest[0].Start) {
			m := mentions[0]
			mentions = mentions[1:]
			for _, span := range m.Spans {
				if span.End > len(text) {
					return nil, fmt.Errorf("%s ends at %d, but the text has %d characters", m.ID, span.End, len(text))
				}
				bounds = bounds.Union(span)
			}
			// The sentences that the mention reaches into become part of this one.
			for len(rest) > 0 && rest[0].Start < bounds.End {
				bounds = bounds.Union(rest[0])
				rest = rest[1:]
			}
			held = append(held, m)
		}
		sentences = append(sentences, sentenceAt(text, bounds, held))
	}
	return sentences, nil
}

// sentenceAt makes the mentions' spans count from the start of the sentence.
func sentenceAt(text []rune, bounds corpus.Span, mentions []corpus.Mention) corpus.Sentence {
	for _, m := range mentions {
		for i := range m.Spans {
			m.Spans[i].Start -= bounds.Start
			m.Spans[i].End -= bounds.Start
		}
	}
	return corpus.Sentence{Text: string(text[bounds.Start:bounds.End]), Mentions: mentions}
}
