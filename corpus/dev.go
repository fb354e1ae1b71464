package corpus

import (
	"cmp"
	"crypto/sha256"
	"slices"
)

const (
	devShare = 10 // one document in this many
	outsized = 10 // a document with this many times the mean number of pairs stays in train
	// A dev document tries this many others a round, which keeps large corpora quick.
	swapTries  = 256
	swapRounds = 4
)

// CarveDev sets a tenth of the documents aside. It draws them by a hash of
// their ids, a tenth of each source, then swaps documents until dev also holds
// about a tenth of each source's sentences, pairs and types. All arithmetic is
// in integers, so every machine gets the same split.
func CarveDev(training *Split) (train, dev *Split) {
	documents := training.Documents
	order := drawingOrder(documents)
	var chosen []int
	rest := map[string][]int{}
	for i, d := range order {
		if len(order) > 1 && i%devShare == min(devShare, len(order))/2 {
			chosen = append(chosen, d)
		} else {
			rest[documents[d].Source] = append(rest[documents[d].Source], d)
		}
	}
	balance(training, chosen, rest)

	inDev := make([]bool, len(documents))
	for _, d := range chosen {
		inDev[d] = true
	}
	train = training.Select(Train, func(d int) bool { return !inDev[d] })
	dev = training.Select(Dev, func(d int) bool { return inDev[d] })
	return train, dev
}

// drawingOrder lists the indices of the documents that dev may take, by source and then by the hash of their ids.
func drawingOrder(documents []Document) []int {
	hashes := make([]string, len(documents))
	order := make([]int, len(documents))
	for d := range documents {
		hash := sha256.Sum256([]byte(documents[d].ID))
		hashes[d] = string(hash[:])
		order[d] = d
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(documents[a].Source, documents[b].Source), cmp.Compare(hashes[a], hashes[b]))
	})
	// One list of drugs can hold thousands of pairs, and would be most of dev.
	pairs := CountPairs(documents)
	return slices.DeleteFunc(order, func(d int) bool {
		return len(documents[d].Pairs)*len(documents) > outsized*pairs
	})
}

// balance swaps a chosen document for another of its source wherever that brings dev nearer to its tenth.
func balance(training *Split, chosen []int, restBySource map[string][]int) {
	shares, excess := documentShares(training)
	for _, d := range chosen {
		shares[d].addTo(excess, 1)
	}
	next := 0
	for range swapRounds {
		for i := range chosen {
			others := restBySource[training.Documents[chosen[i]].Source]
			shares[chosen[i]].addTo(excess, -1)
			for range min(swapTries, len(others)) {
				next = (next + 1) % len(others)
				if shares[others[next]].cost(excess) < shares[chosen[i]].cost(excess) {
					chosen[i], others[next] = others[next], chosen[i]
				}
			}
			shares[chosen[i]].addTo(excess, 1)
		}
	}
}

// shares says what part of each balanced quantity a document holds, in millionths.
type shares map[int]int64

func (s shares) addTo(excess []int64, sign int64) {
	for quantity, share := range s {
		excess[quantity] += sign * share
	}
}

// cost is how much the sum of squared excesses would grow if dev took the document.
func (s shares) cost(excess []int64) (growth int64) {
	for quantity, share := range s {
		growth += share * (share + 2*excess[quantity])
	}
	return growth
}

// documentShares also returns how far an empty dev split is from its tenth of each quantity.
func documentShares(split *Split) (all []shares, excess []int64) {
	const whole = 1_000_000
	type quantity struct{ source, unit, name string }
	index := map[quantity]int{}
	var totals []int64
	for d, doc := range split.Documents {
		counts := shares{}
		count := func(unit, name string) {
			q := quantity{doc.Source, unit, name}
			if _, ok := index[q]; !ok {
				index[q] = len(totals)
				totals = append(totals, 0)
				excess = append(excess, -whole/devShare)
			}
			counts[index[q]]++
			totals[index[q]]++
		}
		for range doc.Bounds {
			count("sentence", "")
		}
		for _, mention := range doc.Mentions {
			count("mention", mention.Type)
		}
		for _, label := range doc.PairLabels(split.Relations[d]) {
			count("pair", string(label))
		}
		for _, r := range split.Relations[d] {
			if r.Pair == NoPair {
				count("relation", string(r.Label))
			}
		}
		all = append(all, counts)
	}
	for _, counts := range all {
		for q := range counts {
			counts[q] = counts[q] * whole / totals[q]
		}
	}
	return all, excess
}
