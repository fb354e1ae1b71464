package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/internal/hashkey"
)

// A presentSplit indexes what a correction must keep of the version before it. On a first import it is empty.
type presentSplit struct {
	split corpus.View
	// documents holds places by id and by documentKey.
	documents           map[hashkey.Key]int
	sentences, mentions map[hashkey.Key]address
	// pairs are by the ids of their first and second mention.
	pairs map[hashkey.Key]address

	// open is the document that was read last, since look-ups come document by document.
	open          *corpus.Document
	openAt        int32
	openSentences []corpus.Sentence

	// These are its faults, which a correction may have too.
	hasRepeatedMentions, listTellsAnswers, offsetsMiss bool
}

// An address is a document, and an index in one of its lists.
type address struct{ document, index int32 }

// place rises through the split.
func (a address) place() int64 { return int64(a.document)<<32 | int64(a.index) }

func indexPresent(split corpus.View) *presentSplit {
	p := &presentSplit{
		split:     split,
		documents: map[hashkey.Key]int{},
		sentences: map[hashkey.Key]address{},
		mentions:  map[hashkey.Key]address{},
		pairs:     map[hashkey.Key]address{},
	}
	var offsets offsetTally
	var listed listCounts
	for d := range split.Len() {
		doc, relations := split.At(d)
		p.add(doc, d)
		sentences := doc.Sentences()
		offsets.add(tallyOffsets(sentences))
		listed.add(countListed(sentences, doc.PairLabels(relations)))
		p.hasRepeatedMentions = p.hasRepeatedMentions || slices.ContainsFunc(sentences, hasRepeats)
	}
	p.offsetsMiss = offsets.mostMiss()
	p.listTellsAnswers = listed.tellsAnswers()
	return p
}

func (p *presentSplit) add(doc *corpus.Document, place int) {
	p.documents[hashkey.Of(doc.ID)] = place
	p.documents[documentKey(*doc)] = place
	at := func(index int) address { return address{int32(place), int32(index)} }
	for i, bounds := range doc.Bounds {
		p.sentences[hashkey.Of(bounds.ID)] = at(i)
	}
	for i, m := range doc.Mentions {
		p.mentions[hashkey.Of(m.ID)] = at(i)
	}
	for i, pair := range doc.Pairs {
		p.pairs[pairKey(doc.Mentions, pair)] = at(i)
	}
}

func hasRepeats(sentence corpus.Sentence) bool {
	sorted := slices.SortedFunc(slices.Values(sentence.Mentions), compareMentions)
	return len(slices.CompactFunc(sorted, sameMention)) < len(sentence.Mentions)
}

// documentKey finds a document whose id got a number added, as it was a duplicate.
func documentKey(doc corpus.Document) hashkey.Key {
	return hashkey.Of(doc.Name, withoutSpaces(doc.Text))
}

func pairKey(mentions []corpus.Mention, pair corpus.Pair) hashkey.Key {
	return hashkey.Of(mentions[pair.E1].ID, mentions[pair.E2].ID)
}

func (p *presentSplit) isEmpty() bool { return len(p.documents) == 0 }

func (p *presentSplit) documentAt(at address) *corpus.Document {
	if p.open == nil || p.openAt != at.document {
		p.open, _ = p.split.At(int(at.document))
		p.openAt, p.openSentences = at.document, p.open.Sentences()
	}
	return p.open
}

// placeOf finds a draft among the documents.
func (p *presentSplit) placeOf(d *draft) (place int64, known bool) {
	if p.isEmpty() {
		return 0, false
	}
	at, known := p.documents[documentKey(d.document())]
	if !known {
		at, known = p.documents[hashkey.Of(d.ID)]
	}
	return int64(at), known
}

// findSentence returns the sentence that has this one's id and text, or nil.
func (p *presentSplit) findSentence(sentence *corpus.Sentence) (*corpus.Sentence, address) {
	at, known := p.sentences[hashkey.Of(sentence.ID)]
	if !known {
		return nil, at
	}
	p.documentAt(at)
	if before := &p.openSentences[at.index]; before.Text == sentence.Text {
		return before, at
	}
	return nil, at
}

func (p *presentSplit) hasMention(id string) bool {
	_, known := p.mentions[hashkey.Of(id)]
	return known
}

// findPair takes the mentions that the pair indexes.
func (p *presentSplit) findPair(mentions []corpus.Mention, pair corpus.Pair) (address, bool) {
	at, known := p.pairs[pairKey(mentions, pair)]
	return at, known
}

// pairIDs are those that a new pair cannot have.
func (p *presentSplit) pairIDs() names.Unique {
	taken := names.Unique{}
	for d := range p.split.Len() {
		doc, _ := p.split.At(d)
		for i, pair := range doc.Pairs {
			if at, _ := p.findPair(doc.Mentions, pair); at == (address{int32(d), int32(i)}) {
				taken.Claim(pair.ID)
			}
		}
	}
	return taken
}

// restoreOrder puts the sentences that are known in their known order.
func (p *presentSplit) restoreOrder(d *draft) {
	if p.isEmpty() || d.whole != nil {
		return
	}
	order := indices(len(d.Sentences))
	keepOrder(order, func(s int) (int64, bool) {
		before, at := p.findSentence(&d.Sentences[s])
		return at.place(), before != nil
	})
	d.reorderSentences(order)
}

// restorePairs gives the known pairs of a sentence their known id, direction and order.
func (p *presentSplit) restorePairs(sentence *corpus.Sentence) {
	if p.isEmpty() {
		return
	}
	for i := range sentence.Pairs {
		pair := &sentence.Pairs[i]
		if _, reversed := p.findPair(sentence.Mentions, corpus.Pair{E1: pair.E2, E2: pair.E1}); reversed {
			pair.E1, pair.E2 = pair.E2, pair.E1
		}
		if at, known := p.findPair(sentence.Mentions, *pair); known {
			pair.ID = p.documentAt(at).Pairs[at.index].ID
		}
	}
	keepOrder(sentence.Pairs, func(pair corpus.Pair) (int64, bool) {
		at, known := p.findPair(sentence.Mentions, pair)
		return at.place(), known
	})
}

// checkMentions finds ids that have passed from one mention to another, as when a tool numbers them anew.
func (p *presentSplit) checkMentions(sentence *corpus.Sentence, report reporter) {
	before, _ := p.findSentence(sentence)
	if before == nil {
		return
	}
	for _, m := range sentence.Mentions {
		at, known := p.mentions[hashkey.Of(m.ID)]
		if !known {
			continue
		}
		doc := p.documentAt(at)
		was := doc.InSentence(doc.Mentions[at.index])
		if slices.Equal(was.Spans, m.Spans) {
			continue
		}
		if slices.ContainsFunc(before.Mentions, func(other corpus.Mention) bool { return sameMention(other, m) }) {
			report(MentionMoved, fmt.Sprintf("%s was %q, and is %q", m.ID, was.Text, m.Text))
		}
	}
}
