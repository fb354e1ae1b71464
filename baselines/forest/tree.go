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
	// Question is -1 at a leaf.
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

// A grower grows one tree after another on the same examples.
type grower struct {
	learn.Problem
	// answers has a bit for each example and question. Questions are dealt into
	// hands of 64, so that a node reads one word an example to try a whole hand.
	answers [][]uint64 // by hand and example
	random  *rand.Rand
	tree    tree
}

// A draw is an example in a bootstrap sample.
type draw struct {
	example, class int32
	weight         float32
}

func newGrower(problem learn.Problem, questionOf []int32, count int) *grower {
	g := &grower{Problem: problem, answers: make([][]uint64, (count+63)/64)}
	for hand := range g.answers {
		g.answers[hand] = make([]uint64, len(problem.Examples))
	}
	for i, example := range problem.Examples {
		for _, entry := range example.Row {
			if question := int(questionOf[entry.Column]) - 1; question >= 0 {
				g.answers[question%len(g.answers)][i] |= 1 << (question / len(g.answers))
			}
		}
	}
	return g
}

func (g *grower) grow(random *rand.Rand) tree {
	g.random, g.tree = random, tree{}
	times := make([]float32, len(g.Examples))
	for range times {
		times[random.IntN(len(times))]++
	}
	var sample []draw
	for i, n := range times {
		if n > 0 {
			sample = append(sample, draw{int32(i), int32(g.Examples[i].Class), n * float32(g.Examples[i].Weight)})
		}
	}
	g.split(sample, make([]float32, g.Classes), make([]float32, 64*g.Classes))
	return g.tree
}

// split appends the subtree for a sample, which it reorders. The two other
// slices are scratch space: a weight for each class, and that for each question of a hand.
func (g *grower) split(sample []draw, all, with []float32) {
	clear(all)
	var total float32
	pure := true
	for _, d := range sample {
		all[d.class] += d.weight
		total += d.weight
		pure = pure && d.class == sample[0].class
	}
	var best float32
	var bestHand, bestBit int
	// If no question of a hand divides the sample, another hand is drawn.
	for dealt := 0; !pure && len(sample) >= smallestSplit && best == 0 && dealt < len(g.answers); dealt++ {
		hand := g.random.IntN(len(g.answers))
		answers := g.answers[hand]
		clear(with)
		some, every := uint64(0), ^uint64(0)
		for _, d := range sample {
			word := answers[d.example]
			some, every = some|word, every&word
			for ; word != 0; word &= word - 1 {
				with[bits.TrailingZeros64(word)*g.Classes+int(d.class)] += d.weight
			}
		}
		for dividing := some &^ every; dividing != 0; dividing &= dividing - 1 {
			bit := bits.TrailingZeros64(dividing)
			if p := purity(all, with[bit*g.Classes:][:g.Classes]); p > best {
				best, bestHand, bestBit = p, hand, bit
			}
		}
	}

	at := len(g.tree.Nodes)
	if best == 0 {
		g.tree.Nodes = append(g.tree.Nodes, node{-1, int32(len(g.tree.Shares))})
		for _, weight := range all {
			g.tree.Shares = append(g.tree.Shares, weight/max(total, 1e-9))
		}
		return
	}
	g.tree.Nodes = append(g.tree.Nodes, node{Question: int32(bestBit*len(g.answers) + bestHand)})
	no, answers := 0, g.answers[bestHand]
	for i, d := range sample {
		if answers[d.example]>>bestBit&1 == 0 {
			sample[i], sample[no] = sample[no], d
			no++
		}
	}
	g.split(sample[:no], all, with)
	g.tree.Nodes[at].Next = int32(len(g.tree.Nodes))
	g.split(sample[no:], all, with)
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
