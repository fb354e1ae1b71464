package network

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// An Example is one sentence.
type Example struct {
	// Rows has, for each table, the row of each token.
	Rows [][]int32
	// Class is the right answer. Only learning reads it.
	Class int
}

// Len is the number of tokens.
func (e Example) Len() int { return len(e.Rows[0]) }

// A batch is what the ops must know beside their tensors, whose shapes are
// fixed at capacity. Sentences lie end to end in a tensor, a row for each
// token, so there is no padding to compute or to mask.
type batch struct {
	*crew
	examples []Example
	// Sentence i has the rows from starts[i] to starts[i+1].
	starts []int
	// byLength lists the sentences, longest first.
	byLength []int
	// With rows ordered by time and then as in byLength, step t has those from steps[t] to steps[t+1].
	steps []int
	// seed decides the dropout.
	seed uint64
	// attention receives a weight for each token.
	attention []float32
}

func (b *batch) load(examples []Example, shape Shape, capacity int) error {
	if len(examples) == 0 || len(examples) > capacity {
		return fmt.Errorf("a batch has 1 to %d examples, not %d", capacity, len(examples))
	}
	b.examples, b.starts, b.byLength, b.steps = examples, append(b.starts[:0], 0), b.byLength[:0], append(b.steps[:0], 0)
	for i, example := range examples {
		if example.Len() == 0 || example.Len() > shape.MaxLength {
			return fmt.Errorf("an example has 1 to %d tokens, not %d", shape.MaxLength, example.Len())
		}
		b.starts, b.byLength = append(b.starts, b.starts[i]+example.Len()), append(b.byLength, i)
	}
	slices.SortStableFunc(b.byLength, func(i, j int) int { return cmp.Compare(examples[j].Len(), examples[i].Len()) })
	live := len(examples)
	for t := range examples[b.byLength[0]].Len() {
		for examples[b.byLength[live-1]].Len() <= t {
			live--
		}
		b.steps = append(b.steps, b.steps[t]+live)
	}
	return nil
}

func (b *batch) tokens() int  { return b.starts[len(b.examples)] }
func (b *batch) longest() int { return len(b.steps) - 1 }

// perToken sees a tensor as a row for each token.
func (b *batch) perToken(data []float32, cols int) kernel.Matrix {
	return kernel.View(data, b.tokens(), cols)
}

// sentence is the rows of sentence i in a matrix that has one for each token.
func (b *batch) sentence(m kernel.Matrix, i int) kernel.Matrix {
	return m.RowRange(b.starts[i], b.starts[i+1])
}

// chunk is how many tokens make a task where they do not depend on each other.
const chunk = 128

func (b *batch) chunks() int { return (b.tokens() + chunk - 1) / chunk }

func (b *batch) chunk(i int) (from, to int) { return i * chunk, min((i+1)*chunk, b.tokens()) }
