package runfile

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// classNumbers is a column of small numbers beside the labels. If it is the prediction, the labels are the gold.
type classNumbers struct {
	*column
	// labels counts the labels that each number stands beside.
	labels map[string]map[corpus.Label]int
}

func (f *tableReader) countClassNumbers(r *row, label corpus.Label) {
	for _, c := range f.prediction.numbers {
		number := c.valueIn(r)
		if c.labels[number] == nil {
			c.labels[number] = map[corpus.Label]int{}
		}
		c.labels[number][label]++
	}
}

// couldBePrediction is false for numbers that only repeat the labels. Under an unknown heading it
// is also false for a count or a fold, in which no two numbers go with two types.
func (c *classNumbers) couldBePrediction() bool {
	repeats := true
	// usual has the labels that stand beside most rows of some number.
	usual := map[corpus.Label]bool{}
	for _, counts := range c.labels {
		total := 0
		for _, n := range counts {
			total += n
		}
		for label, n := range counts {
			repeats = repeats && n == total && !usual[label]
			if 2*n > total {
				usual[label] = true
			}
		}
	}
	delete(usual, corpus.None)
	return !repeats && (c.namesAnswer() || c.role == output || len(usual) >= 2)
}

func (f *tableReader) checkClassNumbers() {
	i := slices.IndexFunc(f.prediction.numbers, (*classNumbers).couldBePrediction)
	if i < 0 || f.Failed() {
		return
	}
	read := slices.Concat(f.prediction.labels, f.prediction.flags)
	f.refuseBoth(Place{}, read[0], f.prediction.numbers[i].column,
		"the second's class numbers do not follow the labels")
}
