package bilstm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

const (
	tagSize    = 4
	offsetSize = 5
	// An offset, which is between -1 and 1, is rounded away from zero to a multiple of 1/offsetSteps.
	offsetSteps = 16
)

// An encoder turns pairs into the network's examples.
type encoder struct {
	Inputs      Inputs
	Filter      prep.Filter
	MaxLength   int
	Words, Tags *vocabulary
}

func (e *encoder) tables(wordSize int) []network.Table {
	offsets := network.Table{Rows: 2*offsetSteps + 1, Size: offsetSize}
	all := []network.Table{{Rows: e.Words.len(), Size: wordSize}, {Rows: e.Tags.len(), Size: tagSize}, offsets, offsets}
	return all[:e.Inputs.tables()]
}

func (i Inputs) tables() int {
	switch i {
	case Word:
		return 1
	case WordTag:
		return 2
	}
	return 4
}

// prepare is prep.Prepare, with each mention's type as its tag: a tagger can only call it a noun.
func prepare(ctx context.Context, documents []corpus.Document, parses *prep.Parses) ([]prep.Instance, error) {
	instances, err := prep.Prepare(ctx, documents, parses)
	for i, in := range instances {
		if i == 0 || in.Sentence != instances[i-1].Sentence {
			tagMentions(in.Sentence, in.Candidate.Sentence)
		}
	}
	return instances, err
}

func tagMentions(sentence *prep.Sentence, source *corpus.Sentence) {
	for m, at := range sentence.At {
		sentence.Tokens[at].Tag = "mention " + source.Mentions[m].Type
	}
}

// read returns the tokens that the network reads for a pair, and their example.
func (e *encoder) read(in *prep.Instance) (prep.View, network.Example) {
	whole := in.Folded()
	var view prep.View
	rows := make([][]int32, e.Inputs.tables())
	for _, i := range nearest(whole, e.MaxLength) {
		if i == whole.First {
			view.First = len(view.Tokens)
		}
		if i == whole.Second {
			view.Second = len(view.Tokens)
		}
		token := whole.Tokens[i]
		view.Tokens = append(view.Tokens, token)
		d1, d2 := whole.Offsets(i)
		features := [...]int32{e.Words.row(token.Word), e.Tags.row(token.Tag), offsetRow(d1), offsetRow(d2)}
		for table := range rows {
			rows[table] = append(rows[table], features[table])
		}
	}
	return view, network.Example{Rows: rows}
}

func offsetRow(offset float32) int32 {
	x := float64(offset) * offsetSteps
	return offsetSteps + int32(math.Copysign(math.Ceil(math.Abs(x)), x))
}

// nearest picks up to n tokens, in order: those nearest to a candidate, where
// a token between the two counts as half as far. So both candidates stay.
func nearest(view prep.View, n int) []int {
	kept := indexes(len(view.Tokens))
	if len(kept) <= n {
		return kept
	}
	distance := func(i int) int {
		return max(2*(view.First-i), 2*(i-view.Second), min(i-view.First, view.Second-i))
	}
	slices.SortStableFunc(kept, func(i, j int) int { return cmp.Compare(distance(i), distance(j)) })
	slices.Sort(kept[:n])
	return kept[:n]
}

// questions are the distinct examples among some pairs. The members of a list
// look alike once it is folded, so this spares work, and in training it keeps a
// sentence with a long list from counting dozens of times.
type questions struct {
	examples []network.Example
	// of has each pair's index in examples, or -1 if the pair is left out.
	of []int
}

// ask encodes the pairs that have a class of 0 or more.
func (e *encoder) ask(instances []prep.Instance, class func(pair int) int) questions {
	q := questions{of: make([]int, len(instances))}
	seen := map[string]int{}
	for pair := range instances {
		q.of[pair] = -1
		if class(pair) < 0 {
			continue
		}
		_, example := e.read(&instances[pair])
		example.Class = class(pair)
		key := fmt.Sprint(example)
		if _, ok := seen[key]; !ok {
			seen[key], q.examples = len(q.examples), append(q.examples, example)
		}
		q.of[pair] = seen[key]
	}
	return q
}

// toLearn encodes the pairs that training uses.
func (e *encoder) toLearn(instances []prep.Instance, targets []int) []network.Example {
	return e.ask(instances, func(pair int) int {
		if !e.Filter.Trains(&instances[pair]) {
			return -1
		}
		return targets[pair]
	}).examples
}

// toAnswer encodes the pairs that the network is asked about.
func (e *encoder) toAnswer(instances []prep.Instance) questions {
	return e.ask(instances, func(pair int) int {
		if !e.Filter.Predicts(&instances[pair]) {
			return -1
		}
		return 0
	})
}
