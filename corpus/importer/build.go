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
func (b *builder) arrange(drafts []*draft) (*corpus.Split, error) {
	slices.SortFunc(drafts, compareDrafts)
	b.present.restoreOrder(drafts)
	split := &corpus.SentenceSplit{Name: b.name}
	for _, d := range drafts {
		split.Documents = append(split.Documents, d.SentenceDocument)
	}
	// These are the drafts' sentences too.
	sentences := split.Sentences()
	for _, sentence := range sentences {
		slices.SortFunc(sentence.Mentions, compareMentions)
		if !b.present.hasRepeatedMentions {
			mergeMentions(sentence, b.present.mentions, b.report)
		}
	}
	pairs, err := b.pairUp(drafts, sentences)
	if err != nil {
		return nil, err
	}
	for _, sentence := range sentences {
		nameMentions(sentence)
	}
	numberDuplicateIDs(split, b.report)
	for s := range pairs {
		b.present.checkMentions(sentences[s], b.report)
		b.present.restorePairs(sentences[s], pairs[s])
		for _, pair := range pairs[s] {
			sentences[s].Pairs = append(sentences[s].Pairs, pair.Pair)
			split.Labels = append(split.Labels, pair.label)
		}
	}
	b.namePairs(sentences)
	checkIDs(sentences, b.report)
	return split.Split(), nil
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
			if _, known := b.present.pair(sentence, *pair); known {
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
