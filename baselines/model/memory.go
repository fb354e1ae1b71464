package model

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
)

// A Cost is the bytes that some work holds for each sentence and for each pair of a corpus.
type Cost struct {
	Sentence, Pair int64
	// Weight is for each weight of a pretrained encoder, whatever the corpus.
	Weight int64
}

// Plus is the cost of doing both.
func (c Cost) Plus(other Cost) Cost {
	return Cost{Sentence: c.Sentence + other.Sentence, Pair: c.Pair + other.Pair, Weight: c.Weight + other.Weight}
}

func (c Cost) of(task corpus.Task, counts corpus.Counts) int64 {
	pairs := counts.Pairs
	if task.Kind.RelatesConcepts() {
		pairs = pairsOfMention * counts.Mentions
	}
	return c.Sentence*int64(counts.Sentences) + c.Pair*int64(pairs)
}

// pairsOfMention is about how many pairs are asked about for each mention, where concepts are related.
const pairsOfMention = 2

// Need estimates the bytes of a process that trains the baseline and answers a split.
// It takes the number of weights in the baseline's encoder, if it has one.
// It can be out by half, since counts say little of how long and how varied the sentences are.
func (d Description) Need(task corpus.Task, train, dev, test corpus.Counts, weights int64) int64 {
	const program = 40 * memory.MiB
	documents := Cost{Sentence: 700, Pair: 250}
	learning := documents.Plus(d.Memory)
	answering := documents.Plus(Cost{Pair: 150})
	// Train is let go before the test split comes.
	toLearn := learning.of(task, train) + learning.of(task, dev)
	toAnswer := documents.of(task, dev) + answering.of(task, test)
	return program + d.Memory.Weight*weights + max(toLearn, toAnswer)
}

// Within returns options with no more workers than fit in a third of Memory, if each takes so many bytes.
// The rest is for the data that they share.
func (o Options) Within(bytesEach int64) Options {
	if o.Memory > 0 {
		o.Threads = int(min(int64(o.Workers()), max(o.Memory/3/max(bytesEach, 1), 1)))
	}
	return o
}
