package scoring

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// An index finds the parts of a split by their ids.
type index struct {
	documents []indexedDocument
	sentences []indexedSentence
	mentions  []indexedMention
	pairs     []indexedPair
	// These lead to a position in sentences, in mentions and in pairs.
	sentenceIDs, mentionIDs, pairIDs idTable
	// byMentions leads from two mentions, the lower first, to the first pair of them.
	byMentions map[[2]int32]int32
	// The rest serve only some layouts, so they are made when first needed.
	byText      func() map[string][]int32
	bySpans     func() map[spansKey][]int32
	documentIDs func() *idTable
	// localIDs are those, such as T5, that mentions have within their documents.
	localIDs func() map[string]bool
}

type indexedDocument struct {
	*corpus.Document
	// These are the positions of its first sentence, mention and pair.
	firstSentence, firstMention, firstPair int32
}

type indexedMention struct {
	*corpus.Mention
	document int
}

type spansKey struct {
	document int
	spans    string
}

type indexedSentence struct {
	ID, Text string
	// reach is what a mention that starts in the sentence may cover. In running text it goes on past the cut.
	reach string
	// document indexes the split's documents, and inDocument that one's sentences.
	document, inDocument int
}

type indexedPair struct {
	// sentence is a position in the index's sentences.
	sentence int32
	// mentions are in the order of the pair.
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

func newIndex(blind *corpus.Blind, runningText bool) *index {
	x := &index{
		sentenceIDs: newIDTable(),
		mentionIDs:  newIDTable(),
		pairIDs:     newIDTable(),
		byMentions:  map[[2]int32]int32{},
	}
	documents := blind.Documents()
	x.pairs = make([]indexedPair, 0, corpus.CountPairs(documents))
	for d := range documents {
		x.addDocument(&documents[d])
		if runningText {
			x.extendSentences(x.documents[d])
		}
	}
	x.byText = sync.OnceValue(x.indexTexts)
	x.bySpans = sync.OnceValue(x.indexSpans)
	x.documentIDs = sync.OnceValue(x.indexDocuments)
	x.localIDs = sync.OnceValue(x.indexLocalIDs)
	return x
}

func (x *index) addDocument(doc *corpus.Document) {
	d := len(x.documents)
	added := indexedDocument{doc, int32(len(x.sentences)), int32(len(x.mentions)), int32(len(x.pairs))}
	x.documents = append(x.documents, added)
	for s, text := range doc.SentenceTexts() {
		id := doc.Bounds[s].ID
		x.sentenceIDs.add(id, int32(len(x.sentences)))
		x.sentences = append(x.sentences, indexedSentence{ID: id, Text: text, reach: text, document: d, inDocument: s})
	}
	for m := range doc.Mentions {
		mention, position := &doc.Mentions[m], int32(len(x.mentions))
		x.mentionIDs.add(mention.ID, position)
		for _, alias := range mention.Aliases {
			x.mentionIDs.add(alias, position)
		}
		x.mentions = append(x.mentions, indexedMention{mention, d})
	}
	for _, pair := range doc.Pairs {
		e1, e2 := &doc.Mentions[pair.E1], &doc.Mentions[pair.E2]
		x.addPair(pair.ID, indexedPair{
			sentence: added.firstSentence + int32(e1.Sentence),
			mentions: [2]int32{added.firstMention + int32(pair.E1), added.firstMention + int32(pair.E2)},
			e1:       e1.ID,
			e2:       e2.ID,
		})
	}
}

// extendSentences lets mentions run past the cuts, by more than any name is long.
func (x *index) extendSentences(doc indexedDocument) {
	rest, position := doc.Text, 0
	for s, bounds := range doc.Bounds {
		rest = rest[corpus.ByteOffset(rest, bounds.Start-position):]
		position = bounds.Start
		sentence := &x.sentences[int(doc.firstSentence)+s]
		end := min(len(rest), len(sentence.Text)+corpus.MaxSentenceLength)
		for end < len(rest) && !utf8.RuneStart(rest[end]) {
			end++
		}
		sentence.reach = rest[:end]
	}
}

func (x *index) addPair(id string, pair indexedPair) {
	position := int32(len(x.pairs))
	if first, seen := x.byMentions[unordered(pair.mentions)]; seen {
		pair.duplicate = x.pairs[first].duplicate
		x.pairs[first].duplicate = position
		pair.e1, pair.e2 = "", ""
	} else {
		x.byMentions[unordered(pair.mentions)] = position
	}
	x.pairIDs.add(id, position)
	x.pairs = append(x.pairs, pair)
}

func (x *index) indexTexts() map[string][]int32 {
	positions := map[string][]int32{}
	for i, sentence := range x.sentences {
		text := withoutSpaces(sentence.Text)
		positions[text] = append(positions[text], int32(i))
	}
	return positions
}

func (x *index) indexSpans() map[spansKey][]int32 {
	positions := map[spansKey][]int32{}
	for i, mention := range x.mentions {
		key := spansKey{mention.document, formatSpans(sortedSpans(mention.Spans))}
		positions[key] = append(positions[key], int32(i))
	}
	return positions
}

// indexDocuments knows a document by its file's name too, unless others have the same.
func (x *index) indexDocuments() *idTable {
	named := map[string]int{}
	for _, doc := range x.documents {
		named[doc.Name]++
	}
	ids := newIDTable()
	for d, doc := range x.documents {
		if named[doc.Name] == 1 {
			ids.add(doc.Name, int32(d))
		}
	}
	for d, doc := range x.documents {
		ids.add(doc.ID, int32(d))
	}
	return &ids
}

// indexLocalIDs leaves out those such as e1 and 7, which could as well be a heading or a label.
func (x *index) indexLocalIDs() map[string]bool {
	ids := map[string]bool{}
	for _, mention := range x.mentions {
		if id := localID(x.documents[mention.document].Document, mention.ID); strings.HasPrefix(id, "T") {
			ids[id] = true
		}
	}
	return ids
}

// localID is a mention's id as the corpus's own file has it.
func localID(doc *corpus.Document, id string) string { return strings.TrimPrefix(id, doc.ID+".") }

// documentOfPair returns a position in documents.
func (x *index) documentOfPair(position int32) int {
	return x.sentences[x.pairs[position].sentence].document
}

func unordered(mentions [2]int32) [2]int32 {
	return [2]int32{min(mentions[0], mentions[1]), max(mentions[0], mentions[1])}
}
