package scores

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// loadSplit loads a gold to be kept. JSON leaves spare room in every list, and makes an object of every
// string and span. Without those a split takes a third less, and the collector has a tenth as much to mark.
func loadSplit(req *state.Request, gold *contest.Gold) (*corpus.Split, error) {
	split := &corpus.Split{Name: gold.Split}
	split.Documents = slices.Grow(split.Documents, gold.Stats.Documents)
	split.Relations = slices.Grow(split.Relations, gold.Stats.Documents)
	words := sharedWords{}
	for stored, err := range req.DB.Documents(gold.ID) {
		if err != nil {
			return nil, err
		}
		split.Add(words.compact(stored.Document), words.compactRelations(stored.Relations))
	}
	return split, nil
}

// sharedWords has one copy of each type, label, concept and name.
type sharedWords map[string]string

func (words sharedWords) share(word *string) {
	if shared, ok := words[*word]; ok {
		*word = shared
	} else {
		words[*word] = *word
	}
}

func (words sharedWords) compact(doc corpus.Document) corpus.Document {
	doc.Bounds, doc.Mentions, doc.Pairs = tight(doc.Bounds), tight(doc.Mentions), tight(doc.Pairs)
	words.share(&doc.Source)
	ids := make([]*string, 0, len(doc.Bounds)+len(doc.Mentions)+len(doc.Pairs))
	spans := make([]corpus.Span, 0, len(doc.Mentions))
	for i := range doc.Bounds {
		ids = append(ids, &doc.Bounds[i].ID)
	}
	for i := range doc.Mentions {
		m := &doc.Mentions[i]
		ids = append(ids, &m.ID)
		words.share(&m.Type)
		words.share(&m.Text)
		for c := range m.Concepts {
			words.share(&m.Concepts[c])
		}
		if len(m.Spans) == 1 {
			spans = append(spans, m.Spans[0])
			m.Spans = slices.Clip(spans[len(spans)-1:])
		}
	}
	for i := range doc.Pairs {
		ids = append(ids, &doc.Pairs[i].ID)
	}
	joinStrings(ids)
	return doc
}

func (words sharedWords) compactRelations(relations []corpus.Relation) []corpus.Relation {
	relations = tight(relations)
	for i := range relations {
		words.share((*string)(&relations[i].Label))
		words.share(&relations[i].Head.Concept)
		words.share(&relations[i].Tail.Concept)
	}
	return relations
}

// tight returns a list with no spare room.
func tight[T any](list []T) []T {
	if len(list) == cap(list) {
		return list
	}
	return append(make([]T, 0, len(list)), list...)
}

// joinStrings makes the strings parts of one.
func joinStrings(all []*string) {
	size := 0
	for _, s := range all {
		size += len(*s)
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, s := range all {
		joined.WriteString(*s)
		*s = joined.String()[joined.Len()-len(*s):]
	}
}
