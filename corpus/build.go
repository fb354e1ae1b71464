package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A builder makes a split of drafts. The order and the ids that it gives follow
// from text and mentions alone, so that a blind download tells nothing of the
// labels, however the files were written.
type builder struct {
	task    Task
	name    string
	present precedent
	audit   *Audit
	report  reporter
	// everyPair makes every two mentions of a sentence a candidate, whatever the drafts list.
	everyPair bool
}

func newBuilder(task Task, present *Split, audit *Audit) *builder {
	name := present.Name
	return &builder{task: task, name: name, present: precedentOf(present), audit: audit, report: audit.reporter(name)}
}

func (b *builder) build(drafts []*draft) (*Split, error) {
	labels := newLabelReader(b.task)
	var offsets offsetTally
	for _, d := range drafts {
		offsets.add(d.offsets)
		if err := d.tidy(labels, b.report); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", b.name, d.file, err)
		}
	}
	split, err := b.arrange(drafts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.name, err)
	}
	checkGold(split, b.task.Kind, b.report)
	if offsets.mostMiss() && !b.present.offsetsMiss {
		b.audit.block(OffsetsMiss, b.name)
		b.audit.advise(OffsetsMiss, b.name, "most do, so correct them")
	}
	b.audit.advise(OffsetsMiss, b.name, offsets.cause())
	return split, nil
}

// arrange takes tidy drafts, and gives them their order, their pairs and their ids.
func (b *builder) arrange(drafts []*draft) (*Split, error) {
	slices.SortFunc(drafts, compareDrafts)
	b.present.arrange(drafts)
	split := &Split{Name: b.name}
	for _, d := range drafts {
		split.Documents = append(split.Documents, d.Document)
	}
	// These are the drafts' sentences too.
	sentences := Sentences(split.Documents)
	for _, sentence := range sentences {
		slices.SortFunc(sentence.Mentions, compareMentions)
		if !b.present.hasRepeatedMentions {
			sentence.mergeMentions(b.present.mentions, b.report)
		}
	}
	links, err := b.pairUp(drafts, sentences)
	if err != nil {
		return nil, err
	}
	for _, sentence := range sentences {
		sentence.nameMentions()
	}
	eachID(split.Documents, duplicateFinder(func(id *string, free string) {
		b.report(DuplicateID, *id)
		*id = free
	}))
	for s := range links {
		b.present.checkMentions(sentences[s], b.report)
		b.present.restorePairs(sentences[s], links[s])
		for _, l := range links[s] {
			sentences[s].Pairs = append(sentences[s].Pairs, l.Pair)
			split.Labels = append(split.Labels, l.label)
		}
	}
	b.namePairs(split)
	eachID(split.Documents, func(level int, id *string) {
		if level > 0 && (!fitsRunFile(*id) || strings.ContainsFunc(*id, unicode.IsSpace)) {
			b.report(NameUnusable, fmt.Sprintf("%q", *id))
		}
	})
	return split, nil
}

// namePairs keeps the files' ids only if they all follow from the pairs' places.
func (b *builder) namePairs(split *Split) {
	if idExceptions(split.Documents) == 0 {
		return
	}
	generated := b.audit.find(PairsGenerated, b.name) != nil
	taken := uniqueNames{}
	for _, known := range b.present.pairs {
		taken.claim(known.id)
	}
	for _, sentence := range Sentences(split.Documents) {
		for i := range sentence.Pairs {
			pair := &sentence.Pairs[i]
			if _, known := b.present.pair(sentence, *pair); known {
				continue
			}
			made := taken.claim(pairID(sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID))
			if pair.ID != "" && pair.ID != made && !generated {
				b.report(PairRenamed, pair.ID+" is "+made)
			}
			pair.ID = made
		}
	}
}

// Mended returns a stored split of a relation task in the order, and with the
// pair ids, that an import gives. If nearly all its pairs are positive because
// others are not listed, those are added as negatives. Runs on the stored split
// may not fit the mended one.
func (s *Split) Mended() (*Split, error) {
	b := newBuilder(Task{Kind: Classification}, &Split{Name: s.Name}, &Audit{})
	b.everyPair = s.listing().telling()
	return b.arrange(s.drafts())
}

// drafts is the reverse of assemble. They share nothing that a builder changes.
func (s *Split) drafts() []*draft {
	drafts := make([]*draft, len(s.Documents))
	labels := s.Labels
	for i, doc := range s.Documents {
		d := &draft{Document: doc}
		d.Sentences = make([]Sentence, len(doc.Sentences))
		for at, sentence := range doc.Sentences {
			mentions := slices.Clone(sentence.Mentions)
			for m := range mentions {
				mentions[m].Aliases = slices.Clone(mentions[m].Aliases)
			}
			d.Sentences[at] = Sentence{ID: sentence.ID, Text: sentence.Text, Mentions: mentions}
			for _, pair := range sentence.Pairs {
				e1, e2 := mentions[pair.E1].ID, mentions[pair.E2].ID
				r := relation{sentence: at, e1: e1, e2: e2, listed: true, pair: pair.ID, label: labels[0]}
				d.relations, labels = append(d.relations, r), labels[1:]
			}
		}
		d.sortNumberedSentences()
		drafts[i] = d
	}
	return drafts
}
