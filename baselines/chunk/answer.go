package chunk

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Answer is the Predict of an entities baseline. Find is given one document at
// a time, from several goroutines, and returns the chunks of each sentence.
func Answer(
	ctx context.Context, blind *corpus.Blind, opts model.Options, find func([]Sentence) [][]Chunk,
) (corpus.Answers, error) {
	documents := blind.Documents()
	found := make([][][]corpus.Mention, len(documents))
	err := opts.Each(ctx, "Finding mentions", len(documents), func(d int) {
		sentences := Read(&documents[d], nil)
		for i, chunks := range find(sentences) {
			found[d] = append(found[d], sentences[i].Mentions(chunks))
		}
	})
	if err != nil {
		return nil, err
	}
	return corpus.AnswerSentences(documents, slices.Concat(found...)), nil
}
