package bilstm

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/baselines/word2vec"
)

// Vectors from a file are only tuned, so that they stay comparable with those of words that the text lacks.
const wordEpochs, tuningEpochs, tagEpochs = 20, 1, 5

// These are the root mean squares of the parts of a starting vector.
const (
	skipGramScale = 0.5
	// So little text cannot show which words are related, so those of one stem, and of one cue class,
	// share a random part.
	stemScale, cueScale = 0.3, 0.5
	// The text has no candidates. Each starts as a drug with a random part large enough to be noticed.
	candidateScale = 1
)

// pretrain gives the tables their start (section 5.1). fileVectors may be nil.
func (e *encoder) pretrain(
	ctx context.Context, weights nn.Weights, t text, fileVectors *word2vec.Vectors, r *rand.Rand,
) error {
	words := shrinkForWord2vec(weights[0])
	epochs := wordEpochs
	if fileVectors != nil {
		epochs = tuningEpochs
		for i, word := range fileVectors.Words {
			copy(words.Row(int(e.Words.row(word))), fileVectors.Vector(i))
		}
	}
	if err := word2vec.Train(ctx, words, e.Words.encode(t.words), epochs, r); err != nil {
		return err
	}
	standardise(words)
	e.addFamilyVectors(words, prep.Stem, stemScale, r)
	e.addFamilyVectors(words, func(word string) string { return string(prep.CueOf(word)) }, cueScale, r)
	for _, word := range mentionWords[1:] {
		for i, x := range words.Row(int(e.Words.row(prep.Drug))) {
			words.Row(int(e.Words.row(word)))[i] = x + float32(r.NormFloat64()*candidateScale)
		}
	}
	if e.Inputs == Word {
		return nil
	}
	for _, offsets := range weights[2:e.Inputs.tables()] {
		startOffsets(offsets)
	}
	tags := shrinkForWord2vec(weights[1])
	err := word2vec.Train(ctx, tags, e.Tags.encode(t.tags), tagEpochs, r)
	standardise(tags)
	return err
}

// addFamilyVectors adds the same random vector to the words of a family. The family "" is none.
func (e *encoder) addFamilyVectors(
	words kernel.Matrix, familyOf func(word string) string, scale float64, r *rand.Rand,
) {
	shared := map[string][]float32{}
	for row, word := range e.Words.words {
		family := familyOf(word)
		for family != "" && len(shared[family]) < words.Cols {
			shared[family] = append(shared[family], float32(r.NormFloat64()*scale))
		}
		for i, x := range shared[family] {
			words.Row(row)[i] += x
		}
	}
}

// startOffsets makes like offsets start alike. A vector has the side of the
// candidate, the offset, whether it is the candidate, and two measures of nearness.
func startOffsets(p nn.Parameter) {
	for row := range p.Rows {
		x := float64(row-offsetSteps) / offsetSteps
		side := float64(min(max(row-offsetSteps, -1), 1))
		near := math.Exp(-8 * math.Abs(x))
		for i, value := range [offsetSize]float64{side, 2 * x, 3 * (1 - side*side), 2 * near, side * (1 + near) / 1.5} {
			p.Data[row*offsetSize+i] = float32(value)
		}
	}
}

// shrinkForWord2vec shrinks a random table to the size that word2vec starts from.
func shrinkForWord2vec(p nn.Parameter) kernel.Matrix {
	for i := range p.Data {
		p.Data[i] /= float32(p.Cols)
	}
	return kernel.View(p.Data, p.Rows, p.Cols)
}

// standardise takes away what all the vectors share, which after little text is
// most of them, and brings each to one length whatever its source.
func standardise(m kernel.Matrix) {
	kernels := kernel.Fastest()
	mean := make([]float32, m.Cols)
	for i := range m.Rows {
		kernels.Axpy(mean, m.Row(i), 1/float32(m.Rows))
	}
	for i := range m.Rows {
		row := m.Row(i)
		kernels.Axpy(row, mean, -1)
		scale := float32(skipGramScale / math.Sqrt(float64(kernels.Dot(row, row))/float64(m.Cols)+1e-20))
		for j := range row {
			row[j] *= scale
		}
	}
}
