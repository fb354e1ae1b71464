// Package feature turns a prepared pair into the sparse vector that the svm,
// naive Bayes and the forest learn from. It never sees a label.
//
// Stored models must keep the features that they learned with: see docs/developers/baselines.md.
package feature

import "math/bits"

// A key is the 64-bit hash of a word or of a whole feature. Among a million
// features, the chance that any two collide is 1 in 37 million.
type key = uint64

// A group is a family of features. A row is scaled group by group, so that a
// long run of n-grams does not drown the few features of another family.
type group uint8

const (
	wordsBefore group = iota
	wordsBetween
	wordsAfter
	classGrams
	neighbours
	listPlace
	skeletonGrams
	wholePatterns
	structure
	prominence
	names
	cuePairs
	nearestCues
	clauseCues
	dependencies
	ownWords
	ownWordsInPlace
	linkWords
	linkShape
	nearWords
	conceptUses
	conceptIDs
	groups // how many there are
)

type feature struct {
	key   key
	group group
}

// A bag collects the features of one pair, into the group that was opened last.
type bag struct {
	features []feature
	open     group
}

// add adds one feature: a name, and the values that it takes together.
func (b *bag) add(name string, values ...key) {
	k := mix(hash(name), key(b.open))
	for _, value := range values {
		k = mix(k, value)
	}
	b.features = append(b.features, feature{k, b.open})
}

// addGrams adds every run of shortest to longest items.
func (b *bag) addGrams(name string, items []key, shortest, longest int) {
	seed := mix(hash(name), key(b.open))
	for start := range items {
		k := seed
		for n, item := range items[start:min(start+longest, len(items))] {
			k = mix(k, item)
			if n+1 >= shortest {
				b.features = append(b.features, feature{k, b.open})
			}
		}
	}
}

// hash is FNV-1a, inline because hash/fnv would allocate for every word.
func hash(text string) key {
	k := key(14695981039346656037)
	for i := range len(text) {
		k = (k ^ key(text[i])) * 1099511628211
	}
	return k
}

func mix(a, b key) key {
	k := (bits.RotateLeft64(a, 23) ^ b) * 0x9e3779b97f4a7c15
	return k ^ k>>29
}

func fold(items []key) (k key) {
	for _, item := range items {
		k = mix(k, item)
	}
	return k
}

// at is items[i], or 0 beyond either end.
func at(items []key, i int) key {
	if i < 0 || i >= len(items) {
		return 0
	}
	return items[i]
}

func flag(set bool) key {
	if set {
		return 1
	}
	return 0
}

// bucket keeps a count up to 4, and after that its order of magnitude.
func bucket(n int) key {
	if n < 5 {
		return key(n)
	}
	return key(2 + bits.Len(uint(n)))
}
