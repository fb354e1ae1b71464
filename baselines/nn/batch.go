package nn

import (
	"fmt"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// An Example is one sentence.
type Example struct {
	// Rows has, for each embedding table, the row of each token.
	Rows [][]int32
	// Class is the right answer. Only learning reads it.
	Class int
}

// Len is the number of tokens.
func (e Example) Len() int { return len(e.Rows[0]) }

// A Batch is what layers must know beside their tensors, which are sized for
// the largest batch. Sentences lie end to end in a tensor, a row for each
// token, so there is no padding to compute or to mask.
type Batch struct {
	*Pool
	Examples []Example
	// Sentence i has the rows from Starts[i] to Starts[i+1].
	Starts []int
	// Longest is the length of the longest sentence.
	Longest int
	// seed decides the dropout.
	seed uint64
}

func (b *Batch) load(examples []Example, maxExamples, maxLength int) error {
	if len(examples) == 0 || len(examples) > maxExamples {
		return fmt.Errorf("a batch has 1 to %d examples, not %d", maxExamples, len(examples))
	}
	b.Examples = examples
	b.Starts = append(b.Starts[:0], 0)
	b.Longest = 0
	for i, example := range examples {
		if example.Len() == 0 || example.Len() > maxLength {
			return fmt.Errorf("an example has 1 to %d tokens, not %d", maxLength, example.Len())
		}
		b.Starts = append(b.Starts, b.Starts[i]+example.Len())
		b.Longest = max(b.Longest, example.Len())
	}
	return nil
}

// Tokens is the number of tokens in all the sentences.
func (b *Batch) Tokens() int { return b.Starts[len(b.Examples)] }

// PerToken sees a tensor as a row for each token.
func (b *Batch) PerToken(data []float32, cols int) kernel.Matrix {
	return kernel.View(data, b.Tokens(), cols)
}

// Sentence is the rows of sentence i in a matrix that has one for each token.
func (b *Batch) Sentence(m kernel.Matrix, i int) kernel.Matrix {
	return m.RowRange(b.Starts[i], b.Starts[i+1])
}

const chunkTokens = 128

// Chunks is how many tasks the batch makes, in work where tokens do not depend on each other.
func (b *Batch) Chunks() int { return (b.Tokens() + chunkTokens - 1) / chunkTokens }

// Chunk is the range of tokens of the i-th such task.
func (b *Batch) Chunk(i int) (from, to int) {
	return i * chunkTokens, min((i+1)*chunkTokens, b.Tokens())
}
