package corpus

import (
	"fmt"
	"slices"
)

// ImportCorrection reads the next version of a task's split, as Import does.
// It must keep to the task's types. Whatever the present split has keeps its id
// and its order, which runs rely on. A fault that the present split has too
// does not stop it.
func ImportCorrection(task Task, present *Split, source Source, acceptLoss bool) (*Split, *Audit, error) {
	audit := &Audit{Findings: []Finding{}}
	drafts, err := readSource(source, audit.reporter(present.Name))
	if err != nil {
		return nil, nil, err
	}
	nameSources(drafts)
	split, err := newBuilder(task, present, audit).build(drafts)
	if err != nil {
		return nil, nil, err
	}
	audit.advise(TypeAmbiguous, split.Name, `write "none" for no relation, and else one of the task's types or "true"`)
	if err := audit.verdict(acceptLoss); err != nil {
		return nil, audit, err
	}
	if err := split.checkHasGold(task.Kind); err != nil {
		return nil, nil, err
	}
	return split, audit, nil
}

// ImportSplit is ImportCorrection for a split of which there is no version yet.
func ImportSplit(task Task, name string, source Source, acceptLoss bool) (*Split, *Audit, error) {
	return ImportCorrection(task, &Split{Name: name}, source, acceptLoss)
}

// A precedent is what a correction must keep of the present split. A first import has an empty one.
type precedent struct {
	// documents holds places by id and by documentKey.
	documents map[string]int
	sentences map[string]knownSentence
	mentions  map[string]Mention
	// pairs are by the ids of their first and second mention.
	pairs map[[2]string]knownPair

	hasRepeatedMentions, listTells, offsetsMiss bool
}

type knownSentence struct {
	*Sentence
	place int
}

type knownPair struct {
	id    string
	place int
}

func precedentOf(present *Split) precedent {
	p := precedent{
		documents: map[string]int{}, sentences: map[string]knownSentence{},
		mentions: map[string]Mention{}, pairs: map[[2]string]knownPair{},
		listTells: present.listing().telling(),
	}
	var offsets offsetTally
	for place := range present.Documents {
		doc := &present.Documents[place]
		p.documents[doc.ID], p.documents[documentKey(doc)] = place, place
		offsets.add(doc.tallyOffsets())
	}
	p.offsetsMiss = offsets.mostMiss()
	for place, sentence := range Sentences(present.Documents) {
		p.sentences[sentence.ID] = knownSentence{sentence, place}
		for _, m := range sentence.Mentions {
			p.mentions[m.ID] = m
		}
		distinct := slices.CompactFunc(slices.SortedFunc(slices.Values(sentence.Mentions), compareMentions), sameMention)
		p.hasRepeatedMentions = p.hasRepeatedMentions || len(distinct) < len(sentence.Mentions)
	}
	for place, c := range Candidates(present.Documents) {
		e1, e2 := c.Mentions()
		p.pairs[[2]string{e1.ID, e2.ID}] = knownPair{c.ID, place}
	}
	return p
}

// documentKey finds a document whose id got a number added, as it was a duplicate.
func documentKey(doc *Document) string { return doc.Name + "\n" + doc.text() }

// arrange puts the documents and sentences that are known in their known order.
func (p precedent) arrange(drafts []*draft) {
	if len(p.documents) == 0 {
		return
	}
	keepOrder(drafts, func(d *draft) (int, bool) {
		if place, ok := p.documents[documentKey(&d.Document)]; ok {
			return place, true
		}
		place, ok := p.documents[d.ID]
		return place, ok
	})
	for _, d := range drafts {
		order := indices(len(d.Sentences))
		keepOrder(order, func(s int) (int, bool) {
			known, ok := p.sentences[d.Sentences[s].ID]
			return known.place, ok && known.Text == d.Sentences[s].Text
		})
		d.reorderSentences(order)
	}
}

// restorePairs gives the known pairs of a sentence their known id, direction and order.
func (p precedent) restorePairs(sentence *Sentence, links []link) {
	for i := range links {
		l := &links[i]
		if _, reversed := p.pair(sentence, Pair{E1: l.E2, E2: l.E1}); reversed {
			l.E1, l.E2 = l.E2, l.E1
		}
		if known, ok := p.pair(sentence, l.Pair); ok {
			l.ID = known.id
		}
	}
	keepOrder(links, func(l link) (int, bool) {
		known, ok := p.pair(sentence, l.Pair)
		return known.place, ok
	})
}

func (p precedent) pair(sentence *Sentence, pair Pair) (knownPair, bool) {
	known, ok := p.pairs[[2]string{sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID}]
	return known, ok
}

// checkMentions finds ids that have passed from one mention to another, as when a tool numbers them anew.
func (p precedent) checkMentions(sentence *Sentence, report reporter) {
	before, ok := p.sentences[sentence.ID]
	if !ok || before.Text != sentence.Text {
		return
	}
	for _, m := range sentence.Mentions {
		was, ok := p.mentions[m.ID]
		if !ok || slices.Equal(was.Spans, m.Spans) {
			continue
		}
		if slices.ContainsFunc(before.Mentions, func(other Mention) bool { return sameMention(other, m) }) {
			report(MentionMoved, fmt.Sprintf("%s was %q, and is %q", m.ID, was.Text, m.Text))
		}
	}
}
