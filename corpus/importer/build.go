package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/spool"
)

// A builder makes a split of drafts. The order and the ids that it gives follow
// from text and mentions alone, so that a blind download tells nothing of the
// labels, however the files were written.
//
// It has one draft in memory at a time. So it goes through them in steps, and each step
// gathers what the next must know of them all.
type builder struct {
	task    corpus.Task
	name    string
	part    *part
	present *presentSplit
	audit   *Audit
	report  reporter
	// stated is what the drafts' relations show, once they are prepared.
	stated relationFacts
	// leftOut counts, by type, the annotations that do not count in the task.
	leftOut map[string]int

	// everyPair makes every two mentions of a sentence a candidate, whatever the drafts list.
	everyPair bool
	// directionChosen says that the organizer decided whether the task is directed, so no direction counts as lost.
	directionChosen bool
	// asWritten keeps the order of the documents, the listed pairs and their ids. It is for our own downloads.
	asWritten bool
	// reportsEvents is for a task that asks for no relations, although its organizer did not say so.
	reportsEvents bool
}

func newBuilder(task corpus.Task, p *part, audit *Audit) *builder {
	return &builder{
		task:    task,
		name:    p.name(),
		part:    p,
		present: indexPresent(p.present),
		audit:   audit,
		report:  audit.reporter(p.name()),
		leftOut: map[string]int{},
	}
}

// prepare needs only the task's kind and words. What it leaves in stated shows the rest: see inferRelations.
func (b *builder) prepare() error {
	labels := newLabelReader(b.task)
	stated := 0
	return b.order(func(d *draft, place int) error {
		if d.Source == "" && b.part.sources[d.folder()] {
			d.Source = d.folder()
		}
		if b.reportsEvents {
			d.reportEvents(b.report)
		}
		d.name(b.name, place)
		if err := d.tidy(labels, b.report); err != nil {
			return fmt.Errorf("%s: %s: %w", b.name, d.file, err)
		}
		for _, name := range d.leftOut {
			b.leftOut[name]++
		}
		stated += len(d.relations)
		if stated > corpus.MaxPairs && b.task.Kind.AsksRelations() {
			return fmt.Errorf("%s: %w", b.name, errTooManyPairs)
		}
		return nil
	})
}

// order has each draft tidied, then sorts the drafts and their mentions, and finds their links.
func (b *builder) order(tidy func(d *draft, place int) error) error {
	keys := make([]sortKey, len(b.part.order))
	err := b.part.change("Checking", func(d *draft, place int) error {
		if err := tidy(d, place); err != nil {
			return err
		}
		keys[place] = b.sortKeyOf(d)
		return nil
	})
	if err != nil {
		return err
	}
	if !b.asWritten {
		b.part.sort(keys)
	}
	return b.part.change("Ordering", func(d *draft, _ int) error {
		if !b.asWritten {
			b.present.restoreOrder(d)
		}
		for _, sentence := range d.sentences() {
			slices.SortFunc(sentence.Mentions, compareMentions)
			if !b.present.hasRepeatedMentions {
				mergeMentions(sentence, b.present.hasMention, b.report)
			}
		}
		d.findLinks(b.task.Kind, b.report)
		b.stated.add(factsOf(d))
		return nil
	})
}

// finish makes the split of prepared drafts, and audits it.
func (b *builder) finish() (corpus.View, error) {
	split, err := b.assemble()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.name, err)
	}
	checkGold(split, b.task.Kind, b.report)
	offsets := b.part.offsets
	if offsets.mostMiss() && !b.present.offsetsMiss {
		b.audit.block(OffsetsMiss, b.name)
		b.audit.advise(OffsetsMiss, b.name, "most do, so correct them")
	}
	b.audit.advise(OffsetsMiss, b.name, offsets.cause())
	b.audit.Found = append(b.audit.Found, b.foundIn(split))
	return split, nil
}

// assemble gives ordered drafts their pairs, their ids and their gold, and uses them up.
func (b *builder) assemble() (corpus.View, error) {
	defer b.part.drafts.Close()
	pairs, err := b.newPairer()
	if err != nil {
		return nil, err
	}
	taken := newTakenIDs(b.report)
	var ids idTally
	paired := spool.NewSplit(b.name)
	err = b.part.each("Building", func(d *draft, _ int) error {
		d.findLinks(b.task.Kind, func(Check, string) {}) // order has reported what it finds
		if err := pairs.pairUp(d); err != nil {
			return err
		}
		d.nameMentions()
		taken.numberDraft(d)
		for _, sentence := range d.sentences() {
			if b.task.Kind.GivesMentions() {
				b.present.checkMentions(sentence, b.report)
				b.present.restorePairs(sentence)
			}
			ids.add(sentence)
		}
		doc := d.document()
		return paired.Add(&doc, b.goldOf(d, &doc))
	})
	if err != nil {
		return nil, err
	}
	split := paired
	// The files' ids are kept only if they all follow from the pairs' places.
	if ids.exceptions() > 0 {
		defer paired.Close()
		if split, err = b.namePairs(paired); err != nil {
			return nil, err
		}
	}
	for doc := range corpus.Each(split) {
		checkIDs(doc.Sentences(), b.report)
	}
	return split, nil
}

// namePairs gives the pairs ids that are made of their mentions'.
func (b *builder) namePairs(paired *spool.Split) (*spool.Split, error) {
	generated := b.audit.find(PairsGenerated, b.name) != nil
	taken := b.present.pairIDs()
	named := spool.NewSplit(b.name)
	for doc, gold := range corpus.Each(paired) {
		for i := range doc.Pairs {
			pair := &doc.Pairs[i]
			if _, known := b.present.findPair(doc.Mentions, *pair); known || b.asWritten && pair.ID != "" {
				continue
			}
			made := taken.Claim(pairID(doc.Mentions[pair.E1].ID, doc.Mentions[pair.E2].ID))
			if pair.ID != "" && pair.ID != made && !generated {
				b.report(PairRenamed, pair.ID+" is "+made)
			}
			pair.ID = made
		}
		if err := named.Add(doc, gold); err != nil {
			return nil, err
		}
	}
	return named, nil
}
