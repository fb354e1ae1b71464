package scoring

import (
	"hash/maphash"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/filename"
)

// An index finds the parts of a split by their ids.
type index struct {
	documents []indexedDocument
	sentences []indexedSentence
	mentions  []indexedMention
	pairs     []indexedPair
	// These lead to a position in sentences, in mentions and in pairs.
	sentenceIDs, pairIDs *idTable
	mentionIDs           aliasTable
	// byMentions leads from two mentions to the first pair of them, and byMentionIDs from their ids in its order.
	byMentions, byMentionIDs slots
	// The rest serve only some layouts, so they are made when first needed.
	byText      func() map[string][]int32
	bySpans     func() map[spansKey][]int32
	documentIDs func() aliasTable
	// standIns are the names that a download gives the files of documents whose own will not do.
	standIns func() aliasTable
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
	// id saves a visit to the mention, for each line of a run.
	id       string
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
	// isDuplicate says that an earlier pair has the same two.
	isDuplicate bool
	// duplicate is the next pair of the same two mentions, or 0. A line that names
	// the mentions answers for all of them.
	duplicate int32
}

func newIndex(blind *corpus.Blind, runningText bool) *index {
	documents := blind.Documents()
	sentences, mentions, pairs := 0, 0, corpus.CountPairs(documents)
	for d := range documents {
		sentences += len(documents[d].Bounds)
		mentions += len(documents[d].Mentions)
	}
	x := &index{
		documents:    make([]indexedDocument, 0, len(documents)),
		sentences:    make([]indexedSentence, 0, sentences),
		mentions:     make([]indexedMention, 0, mentions),
		pairs:        make([]indexedPair, 0, pairs),
		byMentions:   newSlots(pairs),
		byMentionIDs: newSlots(pairs),
	}
	for d := range documents {
		x.addDocument(&documents[d])
		if runningText {
			x.extendSentences(x.documents[d])
		}
	}
	x.sentenceIDs = newIDTable(sentences, func(position int32) string { return x.sentences[position].ID })
	x.pairIDs = newIDTable(pairs, x.pairID)
	x.mentionIDs = x.indexMentions()
	x.byText = sync.OnceValue(x.indexTexts)
	x.bySpans = sync.OnceValue(x.indexSpans)
	x.documentIDs = sync.OnceValue(x.indexDocuments)
	x.standIns = sync.OnceValue(x.indexStandIns)
	x.localIDs = sync.OnceValue(x.indexLocalIDs)
	return x
}

func (x *index) addDocument(doc *corpus.Document) {
	d := len(x.documents)
	added := indexedDocument{doc, int32(len(x.sentences)), int32(len(x.mentions)), int32(len(x.pairs))}
	x.documents = append(x.documents, added)
	for s, text := range doc.SentenceTexts() {
		id := doc.Bounds[s].ID
		x.sentences = append(x.sentences, indexedSentence{ID: id, Text: text, reach: text, document: d, inDocument: s})
	}
	for m := range doc.Mentions {
		x.mentions = append(x.mentions, indexedMention{&doc.Mentions[m], doc.Mentions[m].ID, d})
	}
	for _, pair := range doc.Pairs {
		x.addPair(indexedPair{
			sentence: added.firstSentence + int32(doc.Mentions[pair.E1].Sentence),
			mentions: [2]int32{added.firstMention + int32(pair.E1), added.firstMention + int32(pair.E2)},
		})
	}
}

func (x *index) pairID(position int32) string {
	doc := x.documents[x.documentOfPair(position)]
	return doc.Pairs[position-doc.firstPair].ID
}

func (x *index) indexMentions() aliasTable {
	names := make([]alias, 0, len(x.mentions))
	for position, mention := range x.mentions {
		names = append(names, alias{&mention.ID, int32(position)})
		for i := range mention.Aliases {
			names = append(names, alias{&mention.Aliases[i], int32(position)})
		}
	}
	return newAliasTable(names)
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

func (x *index) addPair(pair indexedPair) {
	position := int32(len(x.pairs))
	if first, seen := x.firstPairOf(pair.mentions); seen {
		pair.isDuplicate, pair.duplicate = true, x.pairs[first].duplicate
		x.pairs[first].duplicate = position
	} else {
		*x.slotOfMentions(pair.mentions) = position + 1
		*x.slotOfMentionIDs(x.mentions[pair.mentions[0]].id, x.mentions[pair.mentions[1]].id) = position + 1
	}
	x.pairs = append(x.pairs, pair)
}

func (x *index) slotOfMentions(mentions [2]int32) *int32 {
	key := unordered(mentions)
	recognises := func(position int32) bool { return unordered(x.pairs[position].mentions) == key }
	return x.byMentions.slotOf(maphash.Comparable(idSeed, key), recognises)
}

func (x *index) slotOfMentionIDs(e1, e2 string) *int32 {
	hash := maphash.String(idSeed, e1) + 3*maphash.String(idSeed, e2)
	return x.byMentionIDs.slotOf(hash, func(position int32) bool { return x.isPairOf(position, e1, e2) })
}

// isPairOf reports whether these are the ids of a pair's mentions, exactly and in its order.
func (x *index) isPairOf(position int32, e1, e2 string) bool {
	mentions := x.pairs[position].mentions
	return x.mentions[mentions[1]].id == e2 && x.mentions[mentions[0]].id == e1
}

// firstPairOf finds the pair of two mentions, in either order.
func (x *index) firstPairOf(mentions [2]int32) (position int32, found bool) {
	entry := *x.slotOfMentions(mentions)
	return max(entry-1, 0), entry > 0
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
func (x *index) indexDocuments() aliasTable {
	named := map[string]int{}
	for _, doc := range x.documents {
		named[doc.Name]++
	}
	var names []alias
	for d, doc := range x.documents {
		if named[doc.Name] == 1 {
			names = append(names, alias{&doc.Name, int32(d)})
		}
	}
	for d, doc := range x.documents {
		names = append(names, alias{&doc.ID, int32(d)})
	}
	return newAliasTable(names)
}

func (x *index) indexStandIns() aliasTable {
	names := make([]alias, len(x.documents))
	for d, doc := range x.documents {
		names[d] = alias{new(filename.StandIn(doc.ID)), int32(d)}
	}
	return newAliasTable(names)
}

// findDocument returns the position of the document that a run names by its id, its name or its file in a download.
func (x *index) findDocument(name string) (int32, bool) {
	d, found := x.documentIDs().find(name)
	if !found && strings.Contains(name, filename.StandInMark) {
		return x.standIns().find(name)
	}
	return d, found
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
