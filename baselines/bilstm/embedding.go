package bilstm

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/baselines/word2vec"
	"github.com/ddiboard/ddiboard/corpus"
)

const (
	skipGramEpochs = 5
	// vectorScale is the root mean square that a table starts with.
	vectorScale = 0.3
	// spareWords is how many of a file's first, and so commonest, words are kept
	// beyond those of the training text, for the sake of text that comes later.
	spareWords = 20_000
)

// text is every sentence of the training split, also those with no pair, as words and as tags.
type text struct{ words, tags [][]string }

func readText(documents []corpus.Document) (t text) {
	for _, source := range corpus.Sentences(documents) {
		sentence := prep.NewSentence(source)
		tagMentions(sentence, source)
		var words, tags []string
		for _, token := range sentence.Tokens {
			words, tags = append(words, token.Word), append(tags, token.Tag)
		}
		t.words, t.tags = append(t.words, words), append(t.tags, tags)
	}
	return t
}

// readVectors reads the words of the text, and spareWords others. They come in
// lower case; of "The" and "the", the first in the file counts.
func readVectors(ctx context.Context, file string, t text) (*word2vec.Vectors, error) {
	needed, taken, spare := newVocabulary(), map[string]bool{}, 0
	needed.addCommon(t.words, 1)
	vectors, err := word2vec.ReadFile(ctx, file, func(word string) bool {
		word = strings.ToLower(word)
		isSpare := needed.row(word) == unknown
		if taken[word] || isSpare && spare == spareWords {
			return false
		}
		if taken[word] = true; isSpare {
			spare++
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	if len(vectors.Words) == spare {
		return nil, fmt.Errorf("%s has no word of the training text", file)
	}
	for i, word := range vectors.Words {
		vectors.Words[i] = strings.ToLower(word)
	}
	return vectors, nil
}

// pretrain gives the tables of words and tags their start (section 5.1). Outside may be nil.
func (e *encoder) pretrain(ctx context.Context, weights network.Weights, t text, outside *word2vec.Vectors, r *rand.Rand) error {
	words := smallMatrix(weights[0])
	if outside != nil {
		for i, word := range outside.Words {
			copy(words.Row(int(e.Words.row(word))), outside.Vector(i))
		}
	}
	if err := word2vec.Train(ctx, words, e.Words.encode(t.words), skipGramEpochs, r); err != nil {
		return err
	}
	standardise(words)
	// The text has no candidates. They start as drugs, each a little different.
	for _, word := range []string{prep.PairDrug1, prep.PairDrug2, prep.NoPair} {
		for i, x := range words.Row(int(e.Words.row(prep.Drug))) {
			words.Row(int(e.Words.row(word)))[i] = x + float32(r.NormFloat64()*vectorScale)
		}
	}
	if e.Inputs == Word {
		return nil
	}
	tags := smallMatrix(weights[1])
	err := word2vec.Train(ctx, tags, e.Tags.encode(t.tags), skipGramEpochs, r)
	standardise(tags)
	return err
}

// smallMatrix shrinks a random table to the size that word2vec starts from.
func smallMatrix(p network.Parameter) kernel.Matrix {
	for i := range p.Data {
		p.Data[i] /= float32(p.Cols)
	}
	return kernel.View(p.Data, p.Rows, p.Cols)
}

// standardise takes away what all the vectors share, which after little text is
// most of them, and brings the rest to one scale whatever its source.
func standardise(m kernel.Matrix) {
	kernels, mean := kernel.Fastest(false), make([]float32, m.Cols)
	for i := range m.Rows {
		kernels.Axpy(mean, m.Row(i), 1/float32(m.Rows))
	}
	for i := range m.Rows {
		kernels.Axpy(m.Row(i), mean, -1)
	}
	scale := float32(vectorScale / math.Sqrt(float64(kernels.Dot(m.Data, m.Data))/float64(len(m.Data))))
	for i := range m.Data {
		m.Data[i] *= scale
	}
}
