package crf

import (
	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// propose returns the proposals of each sentence of a document.
func (t *tagger) propose(sentences []chunk.Sentence) [][]chunk.Proposal {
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
	proposals := make([][]chunk.Proposal, len(sentences))
	for s := range sentences {
		l.run(rows[s], 1)
		index := map[prep.Range]int{}
		l.mentions(chunk.MinProposed, func(first, last, kind int, probability float64) {
			r := prep.Range{First: first, Last: last}
			if _, ok := index[r]; !ok {
				index[r] = len(proposals[s])
				proposals[s] = append(proposals[s], chunk.Proposal{Range: r, ByType: make([]float64, len(t.Types))})
			}
			proposals[s][index[r]].ByType[kind] = probability
		})
	}
	return proposals
}

// find returns the chunks of each sentence of a document.
func (t *tagger) find(sentences []chunk.Sentence) [][]chunk.Chunk {
	return chunk.Choose(sentences, t.propose(sentences), t.Types)
}
