package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file gets overlaps from the stored documents, reading each split once in a process's life.

// An overlapCache passes from one catalog to the next, since most changes, such as a new team, alter no overlap.
type overlapCache struct {
	fingerprints map[fingerprintKey]corpus.Fingerprint
	// results are keyed by all that they depend on.
	results map[string]overlaps
}

type fingerprintKey struct {
	digest string
	kind   corpus.Kind
}

// An overlapFinder fills a new cache, from the last one where it can.
type overlapFinder struct {
	db         store.Reader
	last, next overlapCache
}

func newOverlapFinder(db store.Reader, last overlapCache) *overlapFinder {
	next := overlapCache{map[fingerprintKey]corpus.Fingerprint{}, map[string]overlaps{}}
	return &overlapFinder{db, last, next}
}

func (f *overlapFinder) fingerprint(gold *store.Gold, kind corpus.Kind) (corpus.Fingerprint, error) {
	key := fingerprintKey{gold.Digest, kind}
	if fingerprint, known := f.next.fingerprints[key]; known {
		return fingerprint, nil
	}
	fingerprint, known := f.last.fingerprints[key]
	if !known {
		split, err := f.db.Split(gold.ID)
		if err != nil {
			return fingerprint, err
		}
		fingerprint = split.Fingerprint(kind)
	}
	f.next.fingerprints[key] = fingerprint
	return fingerprint, nil
}

// find returns the overlaps with a task's test split. What a waiting correction would hold back is held already.
func (f *overlapFinder) find(secret *task, sources []source) (overlaps, error) {
	current, err := f.findForVersion(secret, secret.gold(corpus.Test), sources)
	correction := secret.correction(corpus.Test)
	if err != nil || correction == nil {
		return current, err
	}
	corrected, err := f.findForVersion(secret, correction, sources)
	if err != nil {
		return current, err
	}
	current.splits = slices.Clone(current.splits)
	for i, o := range corrected.splits {
		if o.held && !current.splits[i].held {
			current.splits[i] = o
		}
	}
	return current, nil
}

func (f *overlapFinder) findForVersion(secret *task, gold *store.Gold, sources []source) (overlaps, error) {
	answers, err := f.fingerprint(gold, secret.Kind)
	if err != nil {
		return overlaps{}, err
	}
	var inputs strings.Builder
	fmt.Fprintln(&inputs, secret.ID, secret.Kind, gold.Digest)
	candidates := make([]candidate, len(sources))
	for i, from := range sources {
		c := &candidates[i]
		c.taskID, c.split, c.open, c.own = from.task.ID, from.split, from.open, from.task == secret
		fmt.Fprintln(&inputs, c.taskID, c.split, c.open)
		for _, version := range from.golds {
			// Only the text is used, which is the same for every kind.
			text, err := f.fingerprint(version, corpus.Detection)
			if err != nil {
				return overlaps{}, err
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
