// Package hashkey stands a few bytes in for texts, so that a table of millions need not hold them.
// A key means nothing outside its process, and must never be stored.
package hashkey

import (
	"cmp"
	"hash/maphash"
)

// A Key is long enough that no two texts share one, and its seeds are secret, so none can be made to.
type Key [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// Of returns the key of some texts, in this order.
func Of(texts ...string) Key {
	var key Key
	for _, text := range texts {
		for i, seed := range seeds {
			key[i] = maphash.Comparable(seed, [2]uint64{key[i], maphash.String(seed, text)})
		}
	}
	return key
}

// Compare is an order in which equal keys lie together.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k[0], other[0]), cmp.Compare(k[1], other[1]))
}

// Plus adds two keys. A sum is the key of its terms in any order.
func (k Key) Plus(other Key) Key { return Key{k[0] + other[0], k[1] + other[1]} }
