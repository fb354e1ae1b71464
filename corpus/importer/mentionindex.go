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

// pairOf returns the pair that a relation labels, and its sentence. If there is none, it tells found what is lost.
func (index mentionIndex) pairOf(r *relation, found func(Check)) (sentence int, pair labelledPair, ok bool) {
	a, hasA := index.find(r.Sentence, r.E1)
	b, hasB := index.find(r.Sentence, r.E2)
	switch {
	case r.Unlabelled:
		found(PairUnlabelled)
	case !hasA || !hasB:
		found(MentionUnknown)
	case a != b && a.sentence == b.sentence:
		pair = labelledPair{label: r.Label, from: r, backwards: b.mention < a.mention}
		pair.Pair = corpus.Pair{ID: r.PairID, E1: min(a.mention, b.mention), E2: max(a.mention, b.mention)}
		return a.sentence, pair, true
	case r.Label == corpus.None: // a negative that is no pair loses nothing
	case a == b:
		found(NotAPair)
	default:
		found(CrossSentence)
	}
	return 0, labelledPair{}, false
}
