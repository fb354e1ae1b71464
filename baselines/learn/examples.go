package learn

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// An Example is a labelled pair.
type Example struct {
	// Row is nil if the filter answers for the pair.
	Row feature.Row
	// Class indexes model.Classes.
	Class int
	// Weight is below 1 in a list, whose pairs are near copies of each other.
	Weight float64
	// Document counts the documents that have pairs.
	Document int
	Dev      bool
}

// Examples are the pairs of train, then those of dev.
type Examples struct {
	// All has an example for each pair, with the first of its classes.
	All []Example
	*questions
	classes    [][]int
	vocabulary *feature.Vocabulary
	filter     prep.Filter
}

// NewExamples prepares the training data and finds its features.
func NewExamples(ctx context.Context, data model.Data, filter prep.Filter, opts model.Options) (*Examples, error) {
	whole := data.Whole()
	q, err := newQuestions(ctx, data.Task, whole.Documents, opts.Parses)
	if err != nil {
		return nil, err
	}
	set := &Examples{
		All:        make([]Example, len(q.instances)),
		questions:  q,
		classes:    q.targets(whole),
		vocabulary: feature.NewVocabulary(nil),
		filter:     model.FilterFor(data.Task, filter),
	}
	extractor := newExtractor(data.Task, set.vocabulary)
	extractor.Grow = true
	trainPairs := q.before(len(data.Train.Documents))
	document := 0
	for i := range q.instances {
		in := &q.instances[i]
		if i > 0 && in.Candidate.Document != q.instances[i-1].Candidate.Document {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			opts.Notify(model.Progress{Stage: "Finding features", Done: i, Total: len(q.instances)})
			document++
		}
		copies := float64(in.Sentence.ListSize(in.M1) * in.Sentence.ListSize(in.M2))
		set.All[i] = Example{
			Class:    set.classes[i][0],
			Weight:   1 / math.Sqrt(math.Sqrt(copies)),
			Document: document,
			Dev:      i >= trainPairs,
		}
		if set.filter.Predicts(in) {
			set.All[i].Row = extractor.Row(in)
		}
	}
	if !model.LikeDDI(data.Task) && document > 0 {
		set.dropRareFeatures()
	}
	return set, nil
}

// dropRareFeatures leaves out those that only one document has. They are most
// of the features, and would be most of a model, which has a weight for each class.
func (s *Examples) dropRareFeatures() {
	type count struct{ documents, latest int32 }
	counts := make([]count, len(s.vocabulary.Keys()))
	rows := make([]*feature.Row, len(s.All))
	for i, example := range s.All {
		rows[i] = &s.All[i].Row
		for _, entry := range example.Row {
			if c := &counts[entry.Column]; c.documents == 0 || c.latest != int32(example.Document) {
				*c = count{c.documents + 1, int32(example.Document)}
			}
		}
	}
	s.vocabulary.Prune(rows, func(column int) bool { return counts[column].documents > 1 })
}

// appendTraining appends what classifiers learn from pair i: an example
// for each of its classes, which share its weight.
func (s *Examples) appendTraining(examples []Example, i int) []Example {
	if !s.filter.Trains(&s.instances[i]) {
		return examples
	}
	for _, class := range s.classes[i] {
		if class != model.Unknown {
			example := s.All[i]
			example.Class = class
			example.Weight /= float64(len(s.classes[i]))
			examples = append(examples, example)
		}
	}
	return examples
}

// WriteSVMLight writes the examples that classifiers learn from, a line each.
// Columns count from 1, qid is the document, and the comment holds the pair's
// id, its split and its weight.
func (s *Examples) WriteSVMLight(w io.Writer) error {
	out := bufio.NewWriter(w)
	for i := range s.All {
		for _, example := range s.appendTraining(nil, i) {
			example.writeSVMLight(out, s.instances[i].Candidate.ID)
		}
	}
	return out.Flush()
}

func (e Example) writeSVMLight(out *bufio.Writer, pairID string) {
	fmt.Fprintf(out, "%d qid:%d", e.Class, e.Document)
	byColumn := func(a, b feature.Entry) int { return cmp.Compare(a.Column, b.Column) }
	for _, entry := range slices.SortedFunc(slices.Values(e.Row), byColumn) {
		fmt.Fprintf(out, " %d:%.5g", entry.Column+1, entry.Value)
	}
	split := corpus.Train
	if e.Dev {
		split = corpus.Dev
	}
	fmt.Fprintf(out, " # %q %s %.5g\n", pairID, split, e.Weight)
}
