package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Correct reads the next version of a task's split, as Import does. It must keep
// to the task's types. Whatever the present split has keeps its id and its order,
// which runs rely on. A fault that the present split has too does not stop it.
func Correct(task corpus.Task, present *corpus.Split, source Source, acceptLoss bool) (*corpus.Split, *Audit, error) {
	audit := newAudit()
	drafts, err := readSource(source, task.RunningText, audit.reporter(present.Name))
	if err != nil {
		return nil, nil, err
	}
	split, err := buildNext(task, part{present: present, drafts: drafts}, audit)
	if err != nil {
		return nil, nil, err
	}
	return accept(split, task, audit, acceptLoss)
}

// ImportTest reads the test split of a corpus that was imported without one. Like a correction it must
// keep to the task, and like a first import it is checked against train and dev.
func ImportTest(task corpus.Task, c *corpus.Corpus, source Source, acceptLoss bool) (*corpus.Split, *Audit, error) {
	audit := newAudit()
	drafts, err := readSource(source, task.RunningText, audit.reporter(corpus.Test))
	if err != nil {
		return nil, nil, err
	}
	known := corpus.Join(corpus.Train, c.Train, c.Dev).Stats().BySource
	for _, d := range drafts {
		if _, ok := known[d.folder()]; ok && d.Source == "" {
			d.Source = d.folder()
		}
	}
	split, err := buildNext(task, part{present: &corpus.Split{Name: corpus.Test}, drafts: drafts}, audit)
	if err != nil {
		return nil, nil, err
	}
	audit.checkAcrossSplits(&corpus.Corpus{Train: corpus.Join(corpus.Train, c.Train, c.Dev), Test: split}, task.Kind)
	return accept(split, task, audit, acceptLoss)
}

// buildNext builds a split for a task that exists.
func buildNext(task corpus.Task, p part, audit *Audit) (*corpus.Split, error) {
	nameSources(p)
	b := newBuilder(task, p.present, audit)
	// Every relation of such a format has a direction or none has, so the task's is by choice.
	b.directionChosen = task.Format != "" && task.Format != string(format.Standoff)
	split, err := b.build(p.drafts)
	if err != nil {
		return nil, err
	}
	audit.advise(TypeAmbiguous, split.Name, `write "none" for no relation, and else one of the task's types or "true"`)
	return split, nil
}

func accept(split *corpus.Split, task corpus.Task, audit *Audit, acceptLoss bool) (*corpus.Split, *Audit, error) {
	if err := audit.verdict(acceptLoss); err != nil {
		return nil, audit, err
	}
	if err := checkHasGold(split, task); err != nil {
		return nil, nil, err
	}
	return split, audit, nil
}

// A presentSplit indexes what a correction must keep of the version before it. On a first import it is empty.
type presentSplit struct {
	// documents holds places by id and by documentKey.
	documents map[string]int
	sentences map[string]knownSentence
	mentions  map[string]corpus.Mention
	// pairs are by the ids of their first and second mention.
	pairs map[[2]string]knownPair

	// These are its faults, which a correction may have too.
	hasRepeatedMentions, listTellsAnswers, offsetsMiss bool
}

type knownSentence struct {
	*corpus.Sentence
	place int
}

type knownPair struct {
	id    string
	place int
}

func indexPresent(split *corpus.Split) presentSplit {
	p := presentSplit{
		documents:        map[string]int{},
		sentences:        map[string]knownSentence{},
		mentions:         map[string]corpus.Mention{},
		pairs:            map[[2]string]knownPair{},
		listTellsAnswers: countListed(split).tellsAnswers(),
	}
	var offsets offsetTally
	for place, doc := range split.Documents {
		p.documents[doc.ID] = place
		p.documents[documentKey(doc)] = place
		offsets.add(tallyOffsets(doc.Sentences()))
	}
	p.offsetsMiss = offsets.mostMiss()
	for place, sentence := range corpus.Sentences(split.Documents) {
		p.sentences[sentence.ID] = knownSentence{sentence, place}
		for _, m := range sentence.Mentions {
			p.mentions[m.ID] = m
		}
		if hasRepeats(sentence.Mentions) {
			p.hasRepeatedMentions = true
		}
	}
	for place, c := range corpus.Candidates(split.Documents) {
		e1, e2 := c.Mentions()
		p.pairs[[2]string{e1.ID, e2.ID}] = knownPair{c.ID, place}
	}
	return p
}

func hasRepeats(mentions []corpus.Mention) bool {
	sorted := slices.SortedFunc(slices.Values(mentions), compareMentions)
	return len(slices.CompactFunc(sorted, sameMention)) < len(mentions)
}

// documentKey finds a document whose id got a number added, as it was a duplicate.
func documentKey(doc corpus.Document) string { return doc.Name + "\n" + withoutSpaces(doc.Text) }

// restoreOrder puts the documents and sentences that are known in their known order.
func (p presentSplit) restoreOrder(drafts []*draft) {
	if len(p.documents) == 0 {
		return
	}
	keepOrder(drafts, func(d *draft) (int, bool) {
		if place, ok := p.documents[documentKey(d.document())]; ok {
			return place, true
		}
		place, ok := p.documents[d.ID]
		return place, ok
	})
	for _, d := range drafts {
		if d.whole != nil {
			continue
		}
		order := indices(len(d.Sentences))
		keepOrder(order, func(s int) (int, bool) {
			known, ok := p.sentences[d.Sentences[s].ID]
			return known.place, ok && known.Text == d.Sentences[s].Text
		})
		d.reorderSentences(order)
	}
}

// restorePairs gives the known pairs of a sentence their known id, direction and order.
func (p presentSplit) restorePairs(sentence *corpus.Sentence) {
	pairs := sentence.Pairs
	for i := range pairs {
		pair := &pairs[i]
		if _, reversed := p.pair(sentence, corpus.Pair{E1: pair.E2, E2: pair.E1}); reversed {
			pair.E1, pair.E2 = pair.E2, pair.E1
		}
		if known, ok := p.pair(sentence, *pair); ok {
			pair.ID = known.id
		}
	}
	keepOrder(pairs, func(pair corpus.Pair) (int, bool) {
		known, ok := p.pair(sentence, pair)
		return known.place, ok
	})
}

func (p presentSplit) pair(sentence *corpus.Sentence, pair corpus.Pair) (knownPair, bool) {
	known, ok := p.pairs[[2]string{sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID}]
	return known, ok
}

// checkMentions finds ids that have passed from one mention to another, as when a tool numbers them anew.
func (p presentSplit) checkMentions(sentence *corpus.Sentence, report reporter) {
	before, ok := p.sentences[sentence.ID]
	if !ok || before.Text != sentence.Text {
		return
	}
	for _, m := range sentence.Mentions {
		was, ok := p.mentions[m.ID]
		if !ok || slices.Equal(was.Spans, m.Spans) {
			continue
		}
		if slices.ContainsFunc(before.Mentions, func(other corpus.Mention) bool { return sameMention(other, m) }) {
			report(MentionMoved, fmt.Sprintf("%s was %q, and is %q", m.ID, was.Text, m.Text))
		}
	}
}
