package importer

import "github.com/ddiboard/ddiboard/corpus"

// A mentionIndex finds the mentions of a document by their ids and aliases.
type mentionIndex map[scopedID][]place

// A scopedID is an id within one sentence, or anywhere.
type scopedID struct {
	sentence int
	id       string
}

const anywhere = -1

// A place is a mention's sentence, and its index there.
type place struct{ sentence, mention int }

func indexMentions(sentences []corpus.Sentence) mentionIndex {
	index := mentionIndex{}
	for s, sentence := range sentences {
		for i, m := range sentence.Mentions {
			for _, id := range append([]string{m.ID}, m.Aliases...) {
				for _, key := range []scopedID{{s, id}, {anywhere, id}} {
					index[key] = append(index[key], place{s, i})
				}
			}
		}
	}
	return index
}

// find looks in one sentence, then in the whole document. An id that two mentions share there names neither.
func (index mentionIndex) find(sentence int, id string) (place, bool) {
	found := index[scopedID{sentence, id}]
	if found == nil {
		found = index[scopedID{anywhere, id}]
	}
	if len(found) != 1 || id == "" {
		return place{}, false
	}
	return found[0], true
}
