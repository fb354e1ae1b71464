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

// carveDev sets a tenth of the documents aside. It draws them by a hash of
// their ids, a tenth of each source, then swaps documents until dev also holds
// about a tenth of each source's sentences, pairs and types. All arithmetic is
// in integers, so every machine gets the same split.
func carveDev(training *Split) (train, dev *Split) {
	documents := training.Documents
	shares, excess := documentShares(training)
	keys := make([]string, len(documents))
	order := make([]int, len(documents))
	for d := range documents {
		hash := sha256.Sum256([]byte(documents[d].ID))
		keys[d], order[d] = string(hash[:]), d
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(documents[a].Source, documents[b].Source), cmp.Compare(keys[a], keys[b]))
	})

	// One list of drugs can hold thousands of pairs, and would be most of dev.
	order = slices.DeleteFunc(order, func(d int) bool {
		return documents[d].PairCount()*len(documents) > outsized*len(training.Labels)
	})

	var chosen []int
	rest := map[string][]int{}
	for i, d := range order {
		if i%devShare == min(devShare, len(order))/2 && len(order) > 1 {
			chosen = append(chosen, d)
			shares[d].addTo(excess, 1)
		} else {
			rest[documents[d].Source] = append(rest[documents[d].Source], d)
		}
	}
	next := 0
	for range swapRounds {
		for i := range chosen {
			others := rest[documents[chosen[i]].Source]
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
	inDev := make([]bool, len(documents))
	for _, d := range chosen {
		inDev[d] = true
	}
	return training.Select(Train, func(d int) bool { return !inDev[d] }),
		training.Select(Dev, func(d int) bool { return inDev[d] })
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
	labels := split.Labels
	for _, doc := range split.Documents {
		counts := shares{}
		count := func(unit, name string) {
			q := quantity{doc.Source, unit, name}
			if _, ok := index[q]; !ok {
				index[q] = len(totals)
				totals, excess = append(totals, 0), append(excess, -whole/devShare)
			}
			counts[index[q]]++
			totals[index[q]]++
		}
		for _, sentence := range doc.Sentences {
			count("sentence", "")
			for _, mention := range sentence.Mentions {
				count("mention", mention.Type)
			}
			for range sentence.Pairs {
				count("pair", string(labels[0]))
				labels = labels[1:]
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
