package corpus

import (
	"bytes"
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

// CarveDev is DrawDev for a split that is in memory.
func CarveDev(training *Split) (train, dev *Split) {
	drawn := DrawDev(training)
	return Load(drawn.Train), Load(drawn.Dev)
}

// DrawDev sets a tenth of the documents aside. It draws them by a hash of
// their ids, a tenth of each source, then swaps documents until dev also holds
// about a tenth of each source's sentences, pairs and types. All arithmetic is
// in integers, so every machine gets the same split.
func DrawDev(training View) Views {
	lots, excess := lotsOf(training)
	order := drawingOrder(lots)
	var chosen []int
	rest := map[string][]int{}
	for i, d := range order {
		if len(order) > 1 && i%devShare == min(devShare, len(order))/2 {
			chosen = append(chosen, d)
		} else {
			rest[lots[d].source] = append(rest[lots[d].source], d)
		}
	}
	balance(lots, excess, chosen, rest)

	slices.Sort(chosen)
	var others []int
	for d := range lots {
		if _, inDev := slices.BinarySearch(chosen, d); !inDev {
			others = append(others, d)
		}
	}
	return Views{Train: Pick(Train, training, others), Dev: Pick(Dev, training, chosen)}
}

// A lot is what the draw needs of a document.
type lot struct {
	source string
	hash   [sha256.Size]byte
	pairs  int
	shares shares
}

// drawingOrder lists the indices of the documents that dev may take, by source and then by the hash of their ids.
func drawingOrder(lots []lot) []int {
	order := make([]int, len(lots))
	pairs := 0
	for d := range lots {
		order[d] = d
		pairs += lots[d].pairs
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(lots[a].source, lots[b].source), bytes.Compare(lots[a].hash[:], lots[b].hash[:]))
	})
	// One list of drugs can hold thousands of pairs, and would be most of dev.
	return slices.DeleteFunc(order, func(d int) bool { return lots[d].pairs*len(lots) > outsized*pairs })
}

// balance swaps a chosen document for another of its source wherever that brings dev nearer to its tenth.
func balance(lots []lot, excess []int64, chosen []int, restBySource map[string][]int) {
	for _, d := range chosen {
		lots[d].shares.addTo(excess, 1)
	}
	next := 0
	for range swapRounds {
		for i := range chosen {
			others := restBySource[lots[chosen[i]].source]
			lots[chosen[i]].shares.addTo(excess, -1)
			for range min(swapTries, len(others)) {
				next = (next + 1) % len(others)
				if lots[others[next]].shares.cost(excess) < lots[chosen[i]].shares.cost(excess) {
					chosen[i], others[next] = others[next], chosen[i]
				}
			}
			lots[chosen[i]].shares.addTo(excess, 1)
		}
	}
}

// shares says what part of each balanced quantity a document holds, in millionths.
type shares []share

type share struct {
	quantity int
	part     int64
}

func (s shares) addTo(excess []int64, sign int64) {
	for _, share := range s {
		excess[share.quantity] += sign * share.part
	}
}

// cost is how much the sum of squared excesses would grow if dev took the document.
func (s shares) cost(excess []int64) (growth int64) {
	for _, share := range s {
		growth += share.part * (share.part + 2*excess[share.quantity])
	}
	return growth
}

// lotsOf also returns how far an empty dev split is from its tenth of each quantity.
func lotsOf(split View) (lots []lot, excess []int64) {
	const whole = 1_000_000
	type quantity struct{ source, unit, name string }
	index := map[quantity]int{}
	var totals []int64
	lots = make([]lot, 0, split.Len())
	for doc, relations := range Each(split) {
		counts := map[int]int64{}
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
		for _, label := range doc.PairLabels(relations) {
			count("pair", string(label))
		}
		for _, r := range relations {
			if r.Pair == NoPair {
				count("relation", string(r.Label))
			}
		}
		own := lot{source: doc.Source, hash: sha256.Sum256([]byte(doc.ID)), pairs: len(doc.Pairs)}
		for q, n := range counts {
			own.shares = append(own.shares, share{q, n})
		}
		lots = append(lots, own)
	}
	for _, own := range lots {
		for i, counted := range own.shares {
			own.shares[i].part = counted.part * whole / totals[counted.quantity]
		}
	}
	return lots, excess
}
