package format

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Document is a document as its file states it. Its relations name their
// mentions by id, and its sentences have no pairs.
type Document struct {
	corpus.SentenceDocument
	Format Name
	// Unsplit stands in for the sentences, in a format that has none.
	Unsplit   *RunningText
	Relations []RawRelation
	// Events are the ids of annotations that relate things, but not as a pair: events, and relations of three.
	Events []string
	// Unread describes what else its file holds that could be an annotation.
	Unread map[string]bool
	// Files names the files that it was read from, first the one with its annotations.
	Files []string

	// dialect is set where the attributes of its XML pairs show one.
	dialect corpus.Dialect
}

// RunningText is the whole text of a document, with mentions whose spans count from its start.
type RunningText struct {
	Text     []rune
	Mentions []corpus.Mention
	// Sentences are the file's own, if it marks any. Their ids may be empty.
	Sentences []corpus.SentenceBounds
}

// A RawRelation is a candidate pair or a relation as its file states it.
type RawRelation struct {
	// Sentence indexes the sentence under which it was written.
	Sentence int
	// E1 and E2 are the ids of its mentions or, with OfConcepts, of its concepts. E1 is the head.
	E1, E2     string
	OfConcepts bool
	// Novel is nil if the file does not say.
	Novel *bool
	// Listed marks a candidate pair. Other relations only label a pair.
	Listed bool
	// PairID is the id of a listed pair.
	PairID string
	// Label is the file's own word.
	Label corpus.Label
	// Affirmed says that a flag beside the label makes it a relation.
	Affirmed bool
	// Negated says that a field beside the label denies the relation.
	Negated bool
	// Unlabelled marks a pair of a blind file.
	Unlabelled bool
	// Directed marks a relation that says it has a direction.
	Directed bool
	// Ordered marks one whose format has a first and a second argument, whether or not that means anything.
	Ordered bool
}

func (d *Document) noteUnread(what string) {
	if d.Unread == nil {
		d.Unread = map[string]bool{}
	}
	d.Unread[what] = true
}

// Resolve returns the document as the model has it, with its gold. All its
// relations must be listed pairs with a task's labels, in the order of their sentences.
func (d *Document) Resolve() (corpus.Document, []corpus.Relation, error) {
	doc := d.Document()
	doc.Pairs = slices.Grow(doc.Pairs, len(d.Relations))
	// firstMention has the index in the document of each sentence's first mention.
	firstMention := make([]int, len(d.Sentences)+1)
	for s, sentence := range d.Sentences {
		firstMention[s+1] = firstMention[s] + len(sentence.Mentions)
	}
	var gold []corpus.Relation
	for i, r := range d.Relations {
		mentions := d.Sentences[r.Sentence].Mentions
		e1 := slices.IndexFunc(mentions, func(m corpus.Mention) bool { return m.ID == r.E1 })
		e2 := slices.IndexFunc(mentions, func(m corpus.Mention) bool { return m.ID == r.E2 })
		if e1 < 0 || e2 < 0 {
			err := fmt.Errorf("pair %s joins %s and %s, which are not both in its sentence", r.PairID, r.E1, r.E2)
			return corpus.Document{}, nil, err
		}
		first := firstMention[r.Sentence]
		doc.Pairs = append(doc.Pairs, corpus.Pair{ID: r.PairID, E1: first + e1, E2: first + e2})
		if r.Label != corpus.None {
			gold = append(gold, doc.Relate(i, r.Label))
		}
	}
	return doc, gold, nil
}
