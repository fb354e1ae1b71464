package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A draft is a document on its way from its file into a split. Its relations
// still name their mentions by id, and its sentences have no pairs yet.
type draft struct {
	corpus.SentenceDocument
	// whole is nil if the document's text is its sentences, one to a line.
	whole     *wholeText
	file      string
	format    format.Name
	relations []relation
	// events are those of the format.Document.
	events []string

	// The rest last for one step, and are not kept on disk.

	// groups are the relations whose ends were found, gathered by their ends.
	groups [][]link
	// leftOut has the type of each annotation that does not count in the task.
	leftOut []string
	offsets offsetTally
	// cutAroundMentions says that its sentences are not those of its text alone.
	cutAroundMentions bool
}

// A relation has its file's own word for a Label, until a labelReader has read it.
type relation struct {
	format.RawRelation
	// leftOut marks a relation whose type does not count in the task.
	leftOut bool
}

// newDraft checks a document's offsets, and cuts it into sentences if its file did not.
// A text stays whole, except that of brat without wholeBrat.
func newDraft(doc *format.Document, wholeBrat bool) (*draft, error) {
	d := &draft{SentenceDocument: doc.SentenceDocument, format: doc.Format, events: doc.Events}
	if len(doc.Files) > 0 {
		d.file = doc.Files[0]
	}
	d.relations = make([]relation, len(doc.Relations))
	for i, r := range doc.Relations {
		d.relations[i].RawRelation = r
	}
	if doc.Unsplit == nil {
		d.offsets = tallyOffsets(d.Sentences)
		return d, nil
	}
	d.offsets.check(doc.Unsplit.Text, 0, doc.Unsplit.Mentions)
	var err error
	if d.format == format.Standoff && !wholeBrat {
		d.Sentences, err = cutIntoSentences(doc.Unsplit.Text, doc.Unsplit.Mentions)
		d.cutAroundMentions = len(d.Sentences) < len(corpus.SplitSentences(string(doc.Unsplit.Text)))
	} else if err = d.keepWhole(doc.Unsplit); err != nil && d.format != format.Standoff {
		err = fmt.Errorf("document %s: %w", d.ID, err)
	}
	if cause := d.offsets.cause(); err != nil && cause != "" {
		return nil, fmt.Errorf("%w; %s", err, cause)
	}
	return d, err
}

// cutIntoSentences never cuts through a mention. It changes the mentions, whose spans count through the whole text.
func cutIntoSentences(text []rune, mentions []corpus.Mention) ([]corpus.Sentence, error) {
	slices.SortStableFunc(mentions, compareSpans)
	rest := corpus.SplitSentences(string(text))
	if len(rest) == 0 && len(mentions) > 0 {
		return nil, errNoText
	}
	var sentences []corpus.Sentence
	for len(rest) > 0 {
		bounds := rest[0]
		rest = rest[1:]
		var held []corpus.Mention
		for len(mentions) > 0 && (len(rest) == 0 || mentions[0].Spans[0].Start < rest[0].Start) {
			m := mentions[0]
			mentions = mentions[1:]
			if err := checkInText(m, text); err != nil {
				return nil, err
			}
			for _, span := range m.Spans {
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
