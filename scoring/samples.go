package scoring

import (
	"math"
	"slices"
)

// fewDocuments is the most for which the samples are kept. They then take 1 MB.
const fewDocuments = 500

// keptSamples returns the Draws samples of n documents, one after another, as sumOfSample would draw them.
// Every run gets the same ones, and drawing them takes longer than adding them up.
func (s *Scorer) keptSamples(n int) []uint16 {
	if kept, found := s.samples.Load(n); found {
		return kept.([]uint16)
	}
	random := newRandom()
	picks := make([]uint16, Draws*n)
	for sample := range slices.Chunk(picks, n) {
		var word uint64
		for i := range sample {
			half := word & math.MaxUint32
			if i%2 == 0 {
				word = random.Uint64()
				half = word >> 32
			}
			sample[i] = uint16(half * uint64(n) >> 32)
		}
	}
	s.samples.Store(n, picks)
	return picks
}

// sumOfPicks is kept out of its caller, so that its loop has the registers to itself.
//
//go:noinline
func sumOfPicks(list []tally, picks []uint16) tally {
	var sum tally
	for _, pick := range picks {
		sum = sum.plus(list[pick])
	}
	return sum
}
