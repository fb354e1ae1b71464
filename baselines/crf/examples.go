package crf

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// newExamples finds the features of labelled documents, and the key of each.
//
// The model will meet names that it does not know, so training must too. Each
// fold of documents is therefore read with a gazetteer of the other folds, and a
// feature that only one document has is left out.
func newExamples(
	ctx context.Context, documents [][]chunk.Sentence, types []string, opts model.Options,
) ([]example, []key, error) {
	type documentCount struct{ documents, latest int }
	var examples []example
	var keys []key
	var counts []documentCount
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
			for _, s := range documents[d] {
				examples = append(examples, example{tags: goldTags(&s, types)})
			}
			known.features(documents[d], func(s int, features bag) {
				row := make([]int32, len(features))
				for i, k := range features {
					column, ok := columns[k]
					if !ok {
						column = int32(len(keys))
						columns[k] = column
						keys = append(keys, k)
						counts = append(counts, documentCount{latest: -1})
					}
					if t := &counts[column]; t.latest != d {
						*t = documentCount{t.documents + 1, d}
					}
					row[i] = column
				}
				examples[first+s].features = append(examples[first+s].features, row)
			})
		}
	}
	least := min(2, len(documents))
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
	for _, e := range examples {
		for i, row := range e.features {
			for j, column := range row {
				row[j] = renumbered[column]
			}
			e.features[i] = slices.DeleteFunc(row, func(column int32) bool { return column < 0 })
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
