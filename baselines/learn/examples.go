package learn

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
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
	// trains says that the filter lets classifiers learn from it.
	trains bool
}

// Examples are the pairs of train, then those of dev.
type Examples struct {
	// All has an example for each pair, with the first of its classes.
	All []Example
	*questions
	classes    [][]int
	pairIDs    []string
	vocabulary *feature.Vocabulary
	filter     prep.Filter
}

// NewExamples prepares the training data and finds its features.
func NewExamples(ctx context.Context, data model.Data, filter prep.Filter, opts model.Options) (*Examples, error) {
	whole := data.Whole()
	set := &Examples{
		All:        make([]Example, 0, corpus.CountPairs(whole.Documents)),
		vocabulary: feature.NewVocabulary(nil),
		filter:     model.FilterFor(data.Task, filter),
	}
	extractor := newExtractor(data.Task, set.vocabulary)
	extractor.Grow = true
	withPairs := 0
	var err error
	set.questions, err = ask(ctx, data.Task, whole.Documents, opts.Parses, func(d int, instances []prep.Instance) {
		opts.Notify(model.Progress{Stage: "Finding features", Done: d, Total: len(whole.Documents)})
		for i := range instances {
			in := &instances[i]
			copies := float64(in.Sentence.ListSize(in.M1) * in.Sentence.ListSize(in.M2))
			example := Example{
				Weight:   1 / math.Sqrt(math.Sqrt(copies)),
				Document: withPairs,
				Dev:      d >= len(data.Train.Documents),
				trains:   set.filter.Trains(in),
			}
			if set.filter.Predicts(in) {
				example.Row = extractor.Row(in)
			}
			set.All = append(set.All, example)
			set.pairIDs = append(set.pairIDs, in.Candidate.ID)
		}
		withPairs++
	})
	if err != nil {
		return nil, err
	}
	set.classes = set.targets(whole)
	for i := range set.All {
		set.All[i].Class = set.classes[i][0]
	}
	if !model.LikeDDI(data.Task) && withPairs > 1 {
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
		for column := range example.Row.All() {
			if c := &counts[column]; c.documents == 0 || c.latest != int32(example.Document) {
				*c = count{c.documents + 1, int32(example.Document)}
			}
		}
	}
	s.vocabulary.Prune(rows, func(column int) bool { return counts[column].documents > 1 })
}

// appendTraining appends what classifiers learn from pair i: an example
// for each of its classes, which share its weight.
func (s *Examples) appendTraining(examples []Example, i int) []Example {
	if !s.All[i].trains {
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
			example.writeSVMLight(out, s.pairIDs[i])
		}
	}
	return out.Flush()
}

func (e Example) writeSVMLight(out *bufio.Writer, pairID string) {
	fmt.Fprintf(out, "%d qid:%d", e.Class, e.Document)
	values := maps.Collect(e.Row.All())
	for _, column := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(out, " %d:%.5g", column+1, values[column])
	}
	split := corpus.Train
	if e.Dev {
		split = corpus.Dev
	}
	fmt.Fprintf(out, " # %q %s %.5g\n", pairID, split, e.Weight)
}
