package contest

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// This file gets overlaps from fingerprints. They are all loaded before
// the catalog is used, so no request finds a split unguarded.

// A FingerprintLoader returns the fingerprint of a gold, for a task of one kind.
type FingerprintLoader func(*Gold, corpus.Kind) (overlap.Fingerprint, error)

// An overlapCache passes from one catalog to the next, since most changes, such as a new team, alter no overlap.
// It holds no whole fingerprint, so it stays small however large the tasks are.
type overlapCache struct {
	// comparisons are by the id of the secret gold.
	comparisons map[int64]comparison
	// sameGold is by the ids of two golds.
	sameGold map[[2]int64]bool
}

// A comparison is that of one secret gold with all other splits.
type comparison struct {
	// inputs are all that the result depends on.
	inputs []comparisonInput
	result Overlaps
	// shared has, by a gold's id, the text of the secret answers that it has too.
	shared map[int64]overlap.Fingerprint
}

type comparisonInput struct {
	goldID int64
	open   bool
}

// An overlapFinder fills a new cache, from the last one where it can.
type overlapFinder struct {
	load       FingerprintLoader
	last, next overlapCache
	// texts has the Text of the golds that were loaded of late, and hashes counts what is in them.
	texts  map[int64][]uint64
	hashes int
}

// maxHashes bounds what a finder holds at once, to 32 MiB.
const maxHashes = 4 << 20

func newOverlapFinder(load FingerprintLoader, last overlapCache) *overlapFinder {
	next := overlapCache{map[int64]comparison{}, map[[2]int64]bool{}}
	return &overlapFinder{load: load, last: last, next: next, texts: map[int64][]uint64{}}
}

// textOf returns the part of a fingerprint that is the same for every kind.
func (f *overlapFinder) textOf(gold *Gold, kind corpus.Kind) (overlap.Fingerprint, error) {
	if text, known := f.texts[gold.ID]; known {
		return overlap.Fingerprint{Text: text}, nil
	}
	fingerprint, err := f.load(gold, kind)
	if err == nil && f.hashes < maxHashes {
		f.texts[gold.ID] = fingerprint.Text
		f.hashes += len(fingerprint.Text)
	}
	return overlap.Fingerprint{Text: fingerprint.Text}, err
}

// sameGold is SameGold, which it asks once of two golds.
func (f *overlapFinder) sameGold(a, b *Gold) bool {
	if a == nil || b == nil {
		return false
	}
	key := [2]int64{a.ID, b.ID}
	same, known := f.last.sameGold[key]
	if !known {
		same = SameGold(a, b)
	}
	f.next.sameGold[key] = same
	return same
}

// find returns the overlaps with a task's test split. What a waiting correction would hold back is held back already.
func (f *overlapFinder) find(secret *Task, sources []source) (Overlaps, error) {
	current, err := f.findForVersion(secret, secret.Gold(corpus.Test), sources)
	if err != nil {
		return Overlaps{}, err
	}
	correction := secret.Correction(corpus.Test)
	if correction == nil {
		return current, nil
	}
	corrected, err := f.findForVersion(secret, correction, sources)
	if err != nil {
		return current, err
	}
	current.Splits = slices.Clone(current.Splits)
	for i, o := range corrected.Splits {
		if o.HeldBack && !current.Splits[i].HeldBack {
			current.Splits[i] = o
		}
	}
	return current, nil
}

func (f *overlapFinder) findForVersion(secret *Task, gold *Gold, sources []source) (Overlaps, error) {
	var inputs []comparisonInput
	for _, from := range sources {
		for _, version := range from.golds {
			inputs = append(inputs, comparisonInput{version.ID, from.open})
		}
	}
	compared, known := f.last.comparisons[gold.ID]
	if !known || !slices.Equal(compared.inputs, inputs) {
		var err error
		if compared, err = f.compare(secret, gold, sources); err != nil {
			return Overlaps{}, err
		}
		compared.inputs = inputs
	}
	f.next.comparisons[gold.ID] = compared
	return compared.result, nil
}

func (f *overlapFinder) compare(secret *Task, gold *Gold, sources []source) (comparison, error) {
	answers, err := f.load(gold, secret.Kind)
	if err != nil {
		return comparison{}, err
	}
	answerText := answers.AnswerText()
	shared := map[int64]overlap.Fingerprint{}
	candidates := make([]candidate, len(sources))
	for i, from := range sources {
		c := &candidates[i]
		c.SplitOverlap = SplitOverlap{TaskID: from.task.ID, Split: from.split}
		c.open = from.open
		c.own = from.task == secret
		for _, version := range from.golds {
			text, known := f.last.comparisons[gold.ID].shared[version.ID]
			if !known {
				if text, err = f.textOf(version, from.task.Kind); err != nil {
					return comparison{}, err
				}
				text = text.Within(answerText)
			}
			shared[version.ID] = text
			c.texts = append(c.texts, text)
		}
	}
	return comparison{result: holdBack(answers, candidates), shared: shared}, nil
}
