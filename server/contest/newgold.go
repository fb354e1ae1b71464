package contest

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// NewGold fills in all of a gold that follows from its documents.
func NewGold(split corpus.View) Gold {
	return Gold{
		Split:  split.SplitName(),
		Digest: corpus.ChecksumOf(split),
		Stats:  corpus.StatsOf(split),
		Texts:  textHashes(split),
	}
}

// textHashes leaves out spaces, since formats differ in where sentences end.
func textHashes(split corpus.View) []uint64 {
	var hashes []uint64
	for document := range corpus.Each(split) {
		text := strings.Join(strings.Fields(document.Text), "")
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(text)) // a hash takes every write
		hashes = append(hashes, hash.Sum64())
	}
	slices.Sort(hashes)
	return hashes
}

// shareOfDocuments is the part of the test documents whose scores a public-share phase shows.
const shareOfDocuments = 0.3

// DrawShare returns the ids of the documents in a new public share.
// The generator is seeded by the system, so nobody can work them out.
func DrawShare(test corpus.View) []string {
	total := test.Len()
	size := int(math.Round(shareOfDocuments * float64(total)))
	var ids []string
	for _, d := range rand.Perm(total)[:size] {
		document, _ := test.At(d)
		ids = append(ids, document.ID)
	}
	slices.Sort(ids)
	return ids
}
