package crf

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// A proposal is a run of tokens that may be a mention.
type proposal struct {
	prep.Range
	name string
	// byType is the probability that it is a mention of each type.
	byType []float64
}

// minProposed is the probability under which a mention is not worth proposing.
const minProposed = 0.002

// propose returns the proposals of each sentence of a document.
func (t *tagger) propose(sentences []chunk.Sentence) [][]proposal {
	rows := make([][][]int32, len(sentences))
	t.Memory.features(sentences, func(s int, features bag) {
		row := make([]int32, 0, len(features))
		for _, k := range features {
			if column, ok := t.columns[k]; ok {
				row = append(row, column)
			}
		}
		rows[s] = append(rows[s], row)
	})
	l := newLattice(t.Weights)
	proposals := make([][]proposal, len(sentences))
	for s := range sentences {
		l.run(rows[s], 1)
		index := map[prep.Range]int{}
		l.mentions(minProposed, func(first, last, kind int, probability float64) {
			r := prep.Range{First: first, Last: last}
			if _, ok := index[r]; !ok {
				index[r] = len(proposals[s])
				proposals[s] = append(proposals[s], proposal{r, sentences[s].Name(r), make([]float64, len(t.Types))})
			}
			proposals[s][index[r]].byType[kind] = probability
		})
	}
	return proposals
}

// find returns the chunks of each sentence of a document. A name tends to mean
// one thing throughout, so each proposal is drawn toward the mean of those with its name.
func (t *tagger) find(sentences []chunk.Sentence) [][]chunk.Chunk {
	proposals := t.propose(sentences)
	sums := map[string][]float64{}
	counts := map[string]float64{}
	for _, p := range slices.Concat(proposals...) {
		counts[p.name]++
		if sums[p.name] == nil {
			sums[p.name] = make([]float64, len(t.Types))
		}
		for kind, probability := range p.byType {
			sums[p.name][kind] += probability
		}
	}
	found := make([][]chunk.Chunk, len(sentences))
	for s, list := range proposals {
		for _, p := range list {
			for kind, probability := range p.byType {
				p.byType[kind] += sameNameShare * (sums[p.name][kind]/counts[p.name] - probability)
			}
		}
		slices.SortStableFunc(list, func(a, b proposal) int {
			return cmp.Compare(slices.Max(b.byType), slices.Max(a.byType))
		})
		for _, p := range list {
			if kind := model.Best(p.byType); p.byType[kind] > threshold {
				found[s] = append(found[s], chunk.Chunk{Range: p.Range, Type: t.Types[kind]})
			}
		}
		found[s] = sentences[s].Disjoint(found[s])
	}
	return found
}
