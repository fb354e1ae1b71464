package model

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestLittleMemoryMeansFewWorkers(t *testing.T) {
	for memory, want := range map[int64]int{0: 8, 1: 1, 600: 2, 1 << 40: 8} {
		if got := (Options{Threads: 8, Memory: memory}).Within(100).Workers(); got != want {
			t.Errorf("%d bytes give %d workers, want %d", memory, got, want)
		}
	}
}

func TestPartsHoldEveryDocumentOnce(t *testing.T) {
	var documents []corpus.Document
	for _, pairs := range []int{0, partPairs - 1, 1, 3 * partPairs, 2, 0} {
		documents = append(documents, corpus.Document{Pairs: make([]corpus.Pair, pairs)})
	}
	var lengths []int
	for part := range Parts(documents) {
		lengths = append(lengths, len(part))
	}
	if want := []int{3, 1, 2}; !slices.Equal(lengths, want) {
		t.Errorf("the parts have %v documents, want %v", lengths, want)
	}
}
