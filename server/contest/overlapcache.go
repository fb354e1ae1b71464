package contest

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file gets overlaps from fingerprints. One that is not stored yet is made from the documents
// before the catalog is used, so no request finds a split unguarded.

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
	// made are the fingerprints that the database lacked.
	made []store.Fingerprint
}

func newOverlapFinder(db store.Reader, last overlapCache) *overlapFinder {
	next := overlapCache{map[fingerprintKey]corpus.Fingerprint{}, map[string]overlaps{}}
	return &overlapFinder{db: db, last: last, next: next}
}

func (f *overlapFinder) fingerprint(gold *store.Gold, kind corpus.Kind) (corpus.Fingerprint, error) {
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

func (f *overlapFinder) load(gold *store.Gold, kind corpus.Kind) (corpus.Fingerprint, error) {
	stored, err := f.db.Fingerprint(gold.ID, kind)
	if err != nil {
		return corpus.Fingerprint{}, err
	}
	if stored != nil {
		return *stored, nil
	}
	split, err := f.db.Split(gold.ID)
	if err != nil {
		return corpus.Fingerprint{}, err
	}
	fingerprint := split.Fingerprint(kind)
	row, err := store.PackFingerprint(gold.ID, kind, fingerprint)
	f.made = append(f.made, row)
	return fingerprint, err
}

// keepFingerprints stores those that were made for the catalog. Call it outside a transaction.
// If it fails, the next process makes them again.
func (c *Contest) keepFingerprints(ctx context.Context) {
	loaded := c.catalog.Load()
	if loaded == nil {
		return
	}
	made := loaded.unsaved.Swap(nil)
	if made == nil || len(*made) == 0 {
		return
	}
	err := c.store.Write(ctx, func(tx *store.Tx) error {
		for _, row := range *made {
			if err := tx.SaveFingerprint(row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		slog.Warn("fingerprints were not stored", "error", err)
	}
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
