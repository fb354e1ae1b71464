package crf

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// newExamples finds the features of a split, and the key of each. It also takes the words of its documents.
//
// The model will meet names that it does not know, so training must too. Each
// fold of documents is therefore read with a gazetteer of the other folds, and a
// feature that only one document has is left out.
func newExamples(
	ctx context.Context, split *corpus.Split, documents [][]chunk.Sentence, types []string, opts model.Options,
) ([]example, []key, error) {
	type documentCount struct{ documents, latest int32 }
	var examples []example
	var keys []key
	var counts []documentCount
	var row []int32
	columns := map[key]int32{}
	for fold := range min(folds, len(documents)) {
		opts.Notify(model.Progress{Stage: "Finding features", Done: fold, Total: folds})
		var others [][]chunk.Sentence
		for d, sentences := range documents {
			if d%folds != fold {
				others = append(others, sentences)
			}
		}
		known := newGazetteer(others)
		for d := fold; d < len(documents); d += folds {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			first := len(examples)
			sentences := chunk.Read(&split.Documents[d], types)
			for _, s := range sentences {
				examples = append(examples, example{tags: goldTags(&s, types)})
			}
			known.features(sentences, func(s int, features bag) {
				row = row[:0]
				for _, k := range features {
					column, ok := columns[k]
					if !ok {
						column = int32(len(keys))
						columns[k] = column
						keys = append(keys, k)
						counts = append(counts, documentCount{latest: -1})
					}
					if t := &counts[column]; t.latest != int32(d) {
						*t = documentCount{t.documents + 1, int32(d)}
					}
					row = append(row, column)
				}
				examples[first+s].features = append(examples[first+s].features, pack(row))
			})
		}
	}
	least := int32(min(2, len(documents)))
	return examples, prune(examples, keys, func(column int) bool { return counts[column].documents >= least }), nil
}

// prune keeps some of the features, numbers them anew, and returns their keys.
func prune(examples []example, keys []key, keep func(column int) bool) (kept []key) {
	renumbered := slices.Repeat([]int32{-1}, len(keys))
	for column, k := range keys {
		if keep(column) {
			renumbered[column] = int32(len(kept))
			kept = append(kept, k)
		}
	}
	var columns []int32
	for _, e := range examples {
		for i, row := range e.features {
			columns = columns[:0]
			for column := range row.all() {
				if renumbered[column] >= 0 {
					columns = append(columns, renumbered[column])
				}
			}
			e.features[i] = pack(columns)
		}
	}
	return kept
}

func goldTags(s *chunk.Sentence, types []string) []int {
	tags := make([]int, len(s.Tokens))
	for _, c := range s.Chunks {
		for i := c.First; i <= c.Last; i++ {
			tags[i] = tagOf(slices.Index(types, c.Type), placeIn(c.Range, i))
		}
	}
	return tags
}

func placeIn(r prep.Range, i int) int {
	switch {
	case r.First == r.Last:
		return unit
	case i == r.First:
		return begin
	case i == r.Last:
		return last
	}
	return inside
}
