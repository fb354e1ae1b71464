package chunk

import (
	"context"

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
	var answers corpus.Answers
	for _, mentions := range found {
		answers.Mentions = append(answers.Mentions, mentions...)
	}
	return answers, err
}
