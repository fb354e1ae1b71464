package forest

import (
	"math/bits"
	"math/rand/v2"

	"github.com/ddiboard/ddiboard/baselines/learn"
)

type tree struct {
	// Nodes starts with the root. A node's "no" child follows it.
	Nodes []node
	// Shares has each class's share of each leaf.
	Shares []float32
}

type node struct {
	// Question is the number of the feature whose presence the node tests, or -1 at a leaf.
	Question int32
	// Next is the index of the "yes" child, or at a leaf where its Shares start.
	Next int32
}

// leaf follows the answers down, and returns Shares from that leaf's on.
func (t tree) leaf(has []bool) []float32 {
	at := int32(0)
	for t.Nodes[at].Question >= 0 {
		if has[t.Nodes[at].Question] {
			at = t.Nodes[at].Next
		} else {
			at++
		}
	}
	return t.Shares[t.Nodes[at].Next:]
}

// A treeBuilder grows one tree after another on the same examples.
type treeBuilder struct {
	learn.Problem
	// answers has a bit for each example and question. Questions come in
	// blocks of 64, so that a node reads one word an example to try a whole block.
	answers [][]uint64 // by block and example
	random  *rand.Rand
	tree    tree
}

// A sampledExample is an example in a bootstrap sample.
type sampledExample struct {
	example, class int32
	weight         float32
}

func newTreeBuilder(problem learn.Problem, questionOf []int32, count int) *treeBuilder {
	b := &treeBuilder{Problem: problem, answers: make([][]uint64, (count+63)/64)}
	for block := range b.answers {
		b.answers[block] = make([]uint64, len(problem.Examples))
	}
	for i, example := range problem.Examples {
		for column := range example.Row.All() {
			if question := int(questionOf[column]) - 1; question >= 0 {
				b.answers[question%len(b.answers)][i] |= 1 << (question / len(b.answers))
			}
		}
	}
	return b
}

func (b *treeBuilder) grow(random *rand.Rand) tree {
	b.random, b.tree = random, tree{}
	times := make([]float32, len(b.Examples))
	for range times {
		times[random.IntN(len(times))]++
	}
	var sample []sampledExample
	for i, n := range times {
		if n > 0 {
			weight := n * float32(b.Examples[i].Weight)
			sample = append(sample, sampledExample{int32(i), int32(b.Examples[i].Class), weight})
		}
	}
	b.split(sample, make([]float32, b.Classes), make([]float32, 64*b.Classes))
	return b.tree
}

// split appends the subtree for a sample, which it reorders. The two other
// slices are scratch space: a weight for each class, and that for each question of a block.
func (b *treeBuilder) split(sample []sampledExample, all, with []float32) {
	clear(all)
	var total float32
	pure := true
	for _, d := range sample {
		all[d.class] += d.weight
		total += d.weight
		pure = pure && d.class == sample[0].class
	}
	var best float32
	var bestBlock, bestBit int
	// If no question of a block divides the sample, another block is drawn.
	for tried := 0; !pure && len(sample) >= smallestSplit && best == 0 && tried < len(b.answers); tried++ {
		block := b.random.IntN(len(b.answers))
		answers := b.answers[block]
		clear(with)
		some, every := uint64(0), ^uint64(0)
		for _, d := range sample {
			word := answers[d.example]
			some, every = some|word, every&word
			for ; word != 0; word &= word - 1 {
				with[bits.TrailingZeros64(word)*b.Classes+int(d.class)] += d.weight
			}
		}
		for dividing := some &^ every; dividing != 0; dividing &= dividing - 1 {
			bit := bits.TrailingZeros64(dividing)
			if p := purity(all, with[bit*b.Classes:][:b.Classes]); p > best {
				best, bestBlock, bestBit = p, block, bit
			}
		}
	}

	at := len(b.tree.Nodes)
	if best == 0 {
		b.tree.Nodes = append(b.tree.Nodes, node{-1, int32(len(b.tree.Shares))})
		for _, weight := range all {
			b.tree.Shares = append(b.tree.Shares, weight/max(total, 1e-9))
		}
		return
	}
	b.tree.Nodes = append(b.tree.Nodes, node{Question: int32(bestBit*len(b.answers) + bestBlock)})
	no, answers := 0, b.answers[bestBlock]
	for i, d := range sample {
		if answers[d.example]>>bestBit&1 == 0 {
			sample[i], sample[no] = sample[no], d
			no++
		}
	}
	b.split(sample[:no], all, with)
	b.tree.Nodes[at].Next = int32(len(b.tree.Nodes))
	b.split(sample[no:], all, with)
}

// purity rises as the Gini impurity of a division falls, and is 0 if one side
// is empty. It takes the weight of each class in all, and on the "yes" side.
func purity(all, with []float32) float32 {
	var yes, no, yesSquares, noSquares float32
	for class, weight := range with {
		rest := all[class] - weight
		yes, yesSquares = yes+weight, yesSquares+weight*weight
		no, noSquares = no+rest, noSquares+rest*rest
	}
	if yes <= 0 || no <= 0 {
		return 0
	}
	return yesSquares/yes + noSquares/no
}
