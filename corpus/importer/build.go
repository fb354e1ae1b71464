package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// A builder makes a split of drafts. The order and the ids that it gives follow
// from text and mentions alone, so that a blind download tells nothing of the
// labels, however the files were written.
type builder struct {
	task    corpus.Task
	name    string
	present presentSplit
	audit   *Audit
	report  reporter
	// everyPair makes every two mentions of a sentence a candidate, whatever the drafts list.
	everyPair bool
	// directionChosen says that the organizer decided whether the task is directed, so no direction counts as lost.
	directionChosen bool
	// asWritten keeps the order of the documents, the listed pairs and their ids. It is for our own downloads.
	asWritten bool
}

// newBuilder takes the split's present version, which on a first import has only its name.
func newBuilder(task corpus.Task, present *corpus.Split, audit *Audit) *builder {
	return &builder{
		task:    task,
		name:    present.Name,
		present: indexPresent(present),
		audit:   audit,
		report:  audit.reporter(present.Name),
	}
}

func (b *builder) build(drafts []*draft) (*corpus.Split, error) {
	if err := b.prepare(drafts); err != nil {
		return nil, err
	}
	return b.finish(drafts)
}

// prepare needs only the task's kind and words. The drafts that it leaves show the rest: see inferRelations.
func (b *builder) prepare(drafts []*draft) error {
	labels := newLabelReader(b.task)
	stated := 0
	for i, d := range drafts {
		d.name(b.name, i)
		if err := d.tidy(labels, b.report); err != nil {
			return fmt.Errorf("%s: %s: %w", b.name, d.file, err)
		}
		stated += len(d.relations)
	}
	if stated > corpus.MaxPairs && b.task.Kind.AsksRelations() {
		return fmt.Errorf("%s: %w", b.name, errTooManyPairs)
	}
	b.order(drafts)
	return nil
}

// order sorts tidy drafts and their mentions, and finds their links.
func (b *builder) order(drafts []*draft) {
	if !b.asWritten {
		slices.SortFunc(drafts, compareDrafts)
		b.present.restoreOrder(drafts)
	}
	for _, sentence := range sentencesOf(drafts) {
		slices.SortFunc(sentence.Mentions, compareMentions)
		if !b.present.hasRepeatedMentions {
			mergeMentions(sentence, b.present.mentions, b.report)
		}
	}
	if b.task.Kind.AsksRelations() {
		for _, d := range drafts {
			d.findLinks(b.task.Kind, b.report)
		}
	}
}

// finish makes the split of prepared drafts, and audits it.
func (b *builder) finish(drafts []*draft) (*corpus.Split, error) {
	split, err := b.assemble(drafts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.name, err)
	}
	checkGold(split, b.task.Kind, b.report)
	var offsets offsetTally
	for _, d := range drafts {
		offsets.add(d.offsets)
	}
	if offsets.mostMiss() && !b.present.offsetsMiss {
		b.audit.block(OffsetsMiss, b.name)
		b.audit.advise(OffsetsMiss, b.name, "most do, so correct them")
	}
	b.audit.advise(OffsetsMiss, b.name, offsets.cause())
	b.audit.Found = append(b.audit.Found, foundIn(split, drafts, b.task))
	return split, nil
}

// assemble gives ordered drafts their pairs, their ids and their gold.
func (b *builder) assemble(drafts []*draft) (*corpus.Split, error) {
	if err := b.pairUp(drafts); err != nil {
		return nil, err
	}
	b.checkMentionsNamed(drafts)
	for _, d := range drafts {
		d.nameMentions()
	}
	b.numberDuplicates(drafts)
	sentences := sentencesOf(drafts)
	if b.task.Kind.GivesMentions() {
		for _, sentence := range sentences {
			b.present.checkMentions(sentence, b.report)
			b.present.restorePairs(sentence)
		}
	}
	b.namePairs(sentences)
	checkIDs(sentences, b.report)

	split := &corpus.Split{Name: b.name}
	for _, d := range drafts {
		doc := d.document()
		split.Add(doc, b.goldOf(d, &doc))
	}
	return split, nil
}

// namePairs keeps the files' ids only if they all follow from the pairs' places.
func (b *builder) namePairs(sentences []*corpus.Sentence) {
	if idExceptions(sentences) == 0 {
		return
	}
	generated := b.audit.find(PairsGenerated, b.name) != nil
	taken := names.Unique{}
	for _, known := range b.present.pairs {
		taken.Claim(known.id)
	}
	for _, sentence := range sentences {
		for i := range sentence.Pairs {
			pair := &sentence.Pairs[i]
			if _, known := b.present.pair(sentence, *pair); known || b.asWritten && pair.ID != "" {
				continue
			}
			made := taken.Claim(pairID(sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID))
			if pair.ID != "" && pair.ID != made && !generated {
				b.report(PairRenamed, pair.ID+" is "+made)
			}
			pair.ID = made
		}
	}
}
