package chunk

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// A Proposal is a run of tokens that may be a mention.
type Proposal struct {
	prep.Range
	// ByType is the probability that it is a mention of each type.
	ByType []float64
}

// MinProposed is the probability under which a mention is not worth proposing.
const MinProposed = 0.002

// Chosen for the crf, by four-fold cross-validation over the training documents of 2013. Stored models depend on them.
const (
	// sameNameShare is how far a mention's probability moves toward its document's mean for that name.
	sameNameShare = 0.8
	// threshold is the probability that a mention needs.
	threshold = 0.3
)

// Choose takes the proposals of each sentence of a document, changes them, and returns its chunks. A name
// tends to mean one thing throughout, so each proposal is drawn toward the mean of those with its name.
func Choose(sentences []Sentence, proposals [][]Proposal, types []string) [][]Chunk {
	sums := map[string][]float64{}
	counts := map[string]float64{}
	for s, list := range proposals {
		for _, p := range list {
			name := sentences[s].Name(p.Range)
			counts[name]++
			if sums[name] == nil {
				sums[name] = make([]float64, len(types))
			}
			for kind, probability := range p.ByType {
				sums[name][kind] += probability
			}
		}
	}
	found := make([][]Chunk, len(sentences))
	for s, list := range proposals {
		for _, p := range list {
			name := sentences[s].Name(p.Range)
			for kind, probability := range p.ByType {
				p.ByType[kind] += sameNameShare * (sums[name][kind]/counts[name] - probability)
			}
		}
		slices.SortStableFunc(list, func(a, b Proposal) int {
			return cmp.Compare(slices.Max(b.ByType), slices.Max(a.ByType))
		})
		for _, p := range list {
			if kind := model.Best(p.ByType); p.ByType[kind] > threshold {
				found[s] = append(found[s], Chunk{Range: p.Range, Type: types[kind]})
			}
		}
		found[s] = sentences[s].Disjoint(found[s])
	}
	return found
}
