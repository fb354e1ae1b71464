package scoring

import (
	"strings"
	"sync"

	"github.com/ddiboard/ddiboard/corpus"
)

// An index finds the parts of a split by their ids.
type index struct {
	sentences []*corpus.Sentence
	pairs     []indexedPair
	// The first three lead to a position in sentences, among all mentions, and in pairs.
	sentenceIDs, mentionIDs, pairIDs names
	// byMentions leads from two mentions, the lower first, to the first pair of them.
	byMentions map[[2]int32]int32
	// byText and byName serve the few layouts that have no ids, so they are made when first needed.
	byText func() map[string][]int32
	byName func() map[string]*corpus.Document
}

type indexedPair struct {
	document *corpus.Document
	sentence *corpus.Sentence
	mentions [2]int32
	// e1 and e2 are the ids of the mentions, unless an earlier pair has the same two.
	e1, e2 string
	// twin is the next pair of the same two mentions, or 0. A line that names
	// the mentions answers for all of them.
	twin int32
}

// names finds an id as written, or else in any letter case, and as 8.0 where a data frame made that of 8.
type names struct {
	exact  map[string]int32
	folded func() map[string]int32
	// longest saves looking for every sentence of a file among the ids.
	longest int
}

func newNames() names {
	exact := map[string]int32{}
	return names{exact: exact, folded: sync.OnceValue(func() map[string]int32 {
		folded := make(map[string]int32, len(exact))
		for id, position := range exact {
			key := strings.ToLower(id)
			if _, ambiguous := folded[key]; ambiguous {
				position = -1
			}
			folded[key] = position
		}
		return folded
	})}
}

func (n *names) add(id string, position int32) {
	n.exact[id] = position
	n.longest = max(n.longest, len(id))
}

func (n *names) find(id string) (int32, bool) {
	if id == "" || len(id) > n.longest+len(".0") {
		return 0, false
	}
	if position, ok := n.exact[id]; ok {
		return position, true
	}
	position, ok := n.folded()[strings.ToLower(strings.TrimSuffix(id, ".0"))]
	return position, ok && position >= 0
}

func (n *names) has(id string) bool {
	_, ok := n.find(id)
	return ok
}

func newIndex(blind *corpus.Blind) *index {
	x := &index{sentenceIDs: newNames(), mentionIDs: newNames(), pairIDs: newNames(), byMentions: map[[2]int32]int32{}}
	documents, mentions := blind.Documents(), int32(0)
	for d := range documents {
		for s := range documents[d].Sentences {
			sentence := &documents[d].Sentences[s]
			x.sentenceIDs.add(sentence.ID, int32(len(x.sentences)))
			x.sentences = append(x.sentences, sentence)
			for m := range sentence.Mentions {
				x.mentionIDs.add(sentence.Mentions[m].ID, mentions+int32(m))
				for _, alias := range sentence.Mentions[m].Aliases {
					x.mentionIDs.add(alias, mentions+int32(m))
				}
			}
			for _, pair := range sentence.Pairs {
				x.addPair(pair.ID, indexedPair{
					document: &documents[d], sentence: sentence, mentions: unordered(mentions+int32(pair.E1), mentions+int32(pair.E2)),
					e1: sentence.Mentions[pair.E1].ID, e2: sentence.Mentions[pair.E2].ID,
				})
			}
			mentions += int32(len(sentence.Mentions))
		}
	}
	x.byText = sync.OnceValue(func() map[string][]int32 {
		positions := map[string][]int32{}
		for i, sentence := range x.sentences {
			text := withoutSpaces(sentence.Text)
			positions[text] = append(positions[text], int32(i))
		}
		return positions
	})
	x.byName = sync.OnceValue(func() map[string]*corpus.Document {
		named := map[string]*corpus.Document{}
		for d, doc := range documents {
			named[doc.Name], named[doc.ID] = &documents[d], &documents[d]
		}
		return named
	})
	return x
}

func (x *index) addPair(id string, pair indexedPair) {
	position := int32(len(x.pairs))
	if first, seen := x.byMentions[pair.mentions]; seen {
		pair.twin, x.pairs[first].twin = x.pairs[first].twin, position
		pair.e1, pair.e2 = "", ""
	} else {
		x.byMentions[pair.mentions] = position
	}
	x.pairIDs.add(id, position)
	x.pairs = append(x.pairs, pair)
}

func unordered(a, b int32) [2]int32 { return [2]int32{min(a, b), max(a, b)} }
