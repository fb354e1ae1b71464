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
func NewGold(split *corpus.Split) Gold {
	return Gold{Split: split.Name, Digest: split.Checksum(), Stats: split.Stats(), Texts: textHashes(split)}
}

// textHashes leaves out spaces, since formats differ in where sentences end.
func textHashes(split *corpus.Split) []uint64 {
	var hashes []uint64
	for _, document := range split.Documents {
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
func DrawShare(test *corpus.Split) []string {
	total := len(test.Documents)
	size := int(math.Round(shareOfDocuments * float64(total)))
	var ids []string
	for _, d := range rand.Perm(total)[:size] {
		ids = append(ids, test.Documents[d].ID)
	}
	slices.Sort(ids)
	return ids
}
