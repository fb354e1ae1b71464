package bilstm

import (
	"context"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/baselines/word2vec"
	"github.com/ddiboard/ddiboard/corpus"
)

// extraWords is how many of a file's first, and so commonest, words are kept
// beyond those of the training text, for the sake of text that comes later.
const extraWords = 20_000

// text is every sentence of the training split, also those with no pair, as words and as tags.
type text struct{ words, tags [][]string }

// readText follows each mention with its last word, if named.
func readText(documents []corpus.Document, named bool) (t text) {
	for _, source := range corpus.Sentences(documents) {
		sentence := prep.NewSentence(source)
		tagMentions(sentence, source)
		words := make([]string, 0, len(sentence.Tokens))
		tags := make([]string, 0, len(sentence.Tokens))
		for _, token := range sentence.Tokens {
			words = append(words, token.Word)
			tags = append(tags, token.Tag)
			if named && token.IsMention() {
				words = append(words, head(token).Word)
			}
		}
		t.words = append(t.words, words)
		t.tags = append(t.tags, tags)
	}
	return t
}

// readVectors reads the words of the text, and extraWords others. They come in
// lower case; of "The" and "the", the first in the file counts.
func readVectors(ctx context.Context, file string, t text) (*word2vec.Vectors, error) {
	needed := newVocabulary()
	taken := map[string]bool{}
	extra := 0
	needed.addCommon(t.words, 1)
	vectors, err := word2vec.ReadFile(ctx, file, func(word string) bool {
		word = strings.ToLower(word)
		isExtra := needed.row(word) == unknown
		if taken[word] || isExtra && extra == extraWords {
			return false
		}
		taken[word] = true
		if isExtra {
			extra++
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	if len(vectors.Words) == extra {
		return nil, fmt.Errorf("%s has no word of the training text", file)
	}
	for i, word := range vectors.Words {
		vectors.Words[i] = strings.ToLower(word)
	}
	return vectors, nil
}
