package scoring

import (
	"strings"
	"sync"

	"github.com/ddiboard/ddiboard/corpus"
)

// An index finds the parts of a split by their ids.
type index struct {
	sentences []indexedSentence
	pairs     []indexedPair
	// These lead to a position in sentences, among all mentions, and in pairs.
	sentenceIDs, mentionIDs, pairIDs idTable
	// byMentions leads from two mentions, the lower first, to the first pair of them.
	byMentions map[[2]int32]int32
	// byText and byName serve the few layouts that have no ids, so they are made when first needed.
	byText func() map[string][]int32
	byName func() map[string]*corpus.Document
}

type indexedSentence struct {
	ID, Text string
	// document indexes the split's documents, and inDocument that one's sentences.
	document, inDocument int
}

type indexedPair struct {
	document *corpus.Document
	// sentence is a position in the index's sentences.
	sentence int32
	mentions [2]int32
	// e1 and e2 are the ids of the mentions, unless an earlier pair has the same two.
	e1, e2 string
	// duplicate is the next pair of the same two mentions, or 0. A line that names
	// the mentions answers for all of them.
	duplicate int32
}

// An idTable finds an id as written, or else in any letter case, and as 8.0 where a data frame made that of 8.
type idTable struct {
	exact  map[string]int32
	folded func() map[string]int32
	// longest saves looking for every sentence of a file among the ids.
	longest int
}

func newIDTable() idTable {
	exact := map[string]int32{}
	return idTable{exact: exact, folded: sync.OnceValue(func() map[string]int32 {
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

func (t *idTable) add(id string, position int32) {
	t.exact[id] = position
	t.longest = max(t.longest, len(id))
}

func (t *idTable) find(id string) (int32, bool) {
	if id == "" || len(id) > t.longest+len(".0") {
		return 0, false
	}
	if position, ok := t.exact[id]; ok {
		return position, true
	}
	position, ok := t.folded()[strings.ToLower(strings.TrimSuffix(id, ".0"))]
	return position, ok && position >= 0
}

func (t *idTable) has(id string) bool {
	_, ok := t.find(id)
	return ok
}

// sameID compares an id that a file gives with one of the split's, as find does.
func sameID(written, id string) bool {
	return written == id || strings.EqualFold(strings.TrimSuffix(written, ".0"), id)
}

func newIndex(blind *corpus.Blind) *index {
	x := &index{
		sentenceIDs: newIDTable(),
		mentionIDs:  newIDTable(),
		pairIDs:     newIDTable(),
		byMentions:  map[[2]int32]int32{},
	}
	documents := blind.Documents()
	x.pairs = make([]indexedPair, 0, corpus.CountPairs(documents))
	mentions := 0
	for d := range documents {
		x.addDocument(&documents[d], d, int32(mentions))
		mentions += len(documents[d].Mentions)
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
			named[doc.Name] = &documents[d]
			named[doc.ID] = &documents[d]
		}
		return named
	})
	return x
}

func (x *index) addDocument(doc *corpus.Document, d int, firstMention int32) {
	firstSentence := len(x.sentences)
	for s, text := range doc.SentenceTexts() {
		x.sentenceIDs.add(doc.Bounds[s].ID, int32(len(x.sentences)))
		x.sentences = append(x.sentences, indexedSentence{ID: doc.Bounds[s].ID, Text: text, document: d, inDocument: s})
	}
	for m, mention := range doc.Mentions {
		x.mentionIDs.add(mention.ID, firstMention+int32(m))
		for _, alias := range mention.Aliases {
			x.mentionIDs.add(alias, firstMention+int32(m))
		}
	}
	for _, pair := range doc.Pairs {
		e1, e2 := &doc.Mentions[pair.E1], &doc.Mentions[pair.E2]
		x.addPair(pair.ID, indexedPair{
			document: doc,
			sentence: int32(firstSentence + e1.Sentence),
			mentions: unordered(firstMention+int32(pair.E1), firstMention+int32(pair.E2)),
			e1:       e1.ID,
			e2:       e2.ID,
		})
	}
}

func (x *index) addPair(id string, pair indexedPair) {
	position := int32(len(x.pairs))
	if first, seen := x.byMentions[pair.mentions]; seen {
		pair.duplicate = x.pairs[first].duplicate
		x.pairs[first].duplicate = position
		pair.e1, pair.e2 = "", ""
	} else {
		x.byMentions[pair.mentions] = position
	}
	x.pairIDs.add(id, position)
	x.pairs = append(x.pairs, pair)
}

func unordered(a, b int32) [2]int32 { return [2]int32{min(a, b), max(a, b)} }
