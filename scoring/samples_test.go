package scoring

import (
	"slices"
	"testing"
)

func TestKeptSamplesAreTheDrawnOnes(t *testing.T) {
	var scorer Scorer
	for _, n := range []int{1, 2, 7, 191, fewDocuments} {
		list := make([]tally, n)
		for i := range list {
			list[i] = tally{credit(i), i * i, 1}
		}
		random := newRandom()
		for sample := range slices.Chunk(scorer.keptSamples(n), n) {
			if kept, drawn := sumOfPicks(list, sample), sumOfSample(list, random); kept != drawn {
				t.Fatalf("of %d documents, a kept sample adds up to %v, and the drawn one to %v", n, kept, drawn)
			}
		}
	}
}
