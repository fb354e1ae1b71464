package corpus

import (
	"fmt"
	"slices"
)

// A draft is a document as a reader found it. Its relations still name their
// mentions by id, and its sentences have no pairs yet.
type draft struct {
	Document
	// dialect is set where the attributes of its pairs show one.
	dialect   Dialect
	relations []relation
	// events are the ids of annotations that relate mentions, but not as a pair.
	events []string
	// unread describes what else its file holds that could be an annotation.
	unread  map[string]bool
	offsets offsetTally
	file    string
}

func (d *draft) passOver(what string) {
	if d.unread == nil {
		d.unread = map[string]bool{}
	}
	d.unread[what] = true
}

// A relation is a pair or an interaction as its file states it.
type relation struct {
	// sentence indexes the sentence under which it was written.
	sentence int
	e1, e2   string
	// listed marks a candidate pair, with its id. Other relations only label a pair.
	listed bool
	pair   string
	// label is the file's own word, until a labelReader has read it.
	label Label
	// affirmed says that a flag beside the label makes it a relation.
	affirmed bool
	// negated says that a field beside the label denies the relation.
	negated bool
	// leftOut marks a relation whose type does not count in the task.
	leftOut bool
	// unlabelled marks a pair of a blind file.
	unlabelled bool
	// directed marks a relation that says it has a direction, and ordered one
	// whose format has a first and a second argument, whether or not that means anything.
	directed, ordered bool
}

// includeEnds converts spans that were written with their last character.
func (d *draft) includeEnds() {
	for _, sentence := range d.Sentences {
		for _, mention := range sentence.Mentions {
			for i := range mention.Spans {
				mention.Spans[i].End++
			}
		}
	}
}

// assemble makes a split of drafts whose relations are all listed pairs, in
// the order of their sentences.
func assemble(name string, drafts []*draft) (*Split, error) {
	split := &Split{Name: name}
	for _, d := range drafts {
		for _, r := range d.relations {
			sentence := &d.Sentences[r.sentence]
			e1, e2 := sentence.mentionIndex(r.e1), sentence.mentionIndex(r.e2)
			if e1 < 0 || e2 < 0 {
				return nil, fmt.Errorf("pair %s joins %s and %s, which are not both in its sentence", r.pair, r.e1, r.e2)
			}
			sentence.Pairs = append(sentence.Pairs, Pair{r.pair, e1, e2})
			split.Labels = append(split.Labels, r.label)
		}
		split.Documents = append(split.Documents, d.Document)
	}
	return split, nil
}

func (s *Sentence) mentionIndex(id string) int {
	return slices.IndexFunc(s.Mentions, func(m Mention) bool { return m.ID == id })
}
