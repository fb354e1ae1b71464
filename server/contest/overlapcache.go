package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// This file gets overlaps from fingerprints. They are all loaded before
// the catalog is used, so no request finds a split unguarded.

// A FingerprintLoader returns the fingerprint of a gold, for a task of one kind.
type FingerprintLoader func(*Gold, corpus.Kind) (overlap.Fingerprint, error)

// An overlapCache passes from one catalog to the next, since most changes, such as a new team, alter no overlap.
type overlapCache struct {
	fingerprints map[fingerprintKey]overlap.Fingerprint
	// results are keyed by all that they depend on.
	results map[string]Overlaps
}

type fingerprintKey struct {
	digest string
	kind   corpus.Kind
}

// An overlapFinder fills a new cache, from the last one where it can.
type overlapFinder struct {
	load       FingerprintLoader
	last, next overlapCache
}

func newOverlapFinder(load FingerprintLoader, last overlapCache) *overlapFinder {
	next := overlapCache{map[fingerprintKey]overlap.Fingerprint{}, map[string]Overlaps{}}
	return &overlapFinder{load: load, last: last, next: next}
}

func (f *overlapFinder) fingerprint(gold *Gold, kind corpus.Kind) (overlap.Fingerprint, error) {
	key := fingerprintKey{gold.Digest, kind}
	if fingerprint, known := f.next.fingerprints[key]; known {
		return fingerprint, nil
	}
	fingerprint, known := f.last.fingerprints[key]
	if !known {
		var err error
		if fingerprint, err = f.load(gold, kind); err != nil {
			return fingerprint, err
		}
	}
	f.next.fingerprints[key] = fingerprint
	return fingerprint, nil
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
	answers, err := f.fingerprint(gold, secret.Kind)
	if err != nil {
		return Overlaps{}, err
	}
	var inputs strings.Builder
	fmt.Fprintln(&inputs, secret.ID, secret.Kind, gold.Digest)
	candidates := make([]candidate, len(sources))
	for i, from := range sources {
		c := &candidates[i]
		c.SplitOverlap = SplitOverlap{TaskID: from.task.ID, Split: from.split}
		c.open = from.open
		c.own = from.task == secret
		fmt.Fprintln(&inputs, c.TaskID, c.Split, c.open)
		for _, version := range from.golds {
			// Only the text is used, which is the same for every kind.
			text, err := f.fingerprint(version, from.task.Kind)
			if err != nil {
				return Overlaps{}, err
			}
			c.texts = append(c.texts, text)
			fmt.Fprintln(&inputs, version.Digest)
		}
	}
	result, known := f.last.results[inputs.String()]
	if !known {
		result = holdBack(answers, candidates)
	}
	f.next.results[inputs.String()] = result
	return result, nil
}
