package model

import (
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
)

// partPairs keeps the prepared sentences of a part to some tens of MiB.
const partPairs = 20_000

// Parts cuts documents into runs with few enough pairs to prepare at once.
func Parts(documents []corpus.Document) iter.Seq[[]corpus.Document] {
	return func(yield func([]corpus.Document) bool) {
		first, pairs := 0, 0
		for d := range documents {
			pairs += len(documents[d].Pairs)
			if pairs < partPairs && d < len(documents)-1 {
				continue
			}
			if !yield(documents[first : d+1]) {
				return
			}
			first, pairs = d+1, 0
		}
	}
}
