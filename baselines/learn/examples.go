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
	All        []Example
	instances  []prep.Instance
	vocabulary *feature.Vocabulary
	filter     prep.Filter
}

// NewExamples prepares the training data and finds its features.
func NewExamples(ctx context.Context, data model.Data, filter prep.Filter, opts model.Options) (*Examples, error) {
	whole := data.Whole()
	instances, err := prep.Prepare(ctx, whole.Documents, opts.Parses)
	if err != nil {
		return nil, err
	}
	set := &Examples{make([]Example, len(instances)), instances, feature.NewVocabulary(nil), filter}
	extractor := feature.Extractor{Vocabulary: set.vocabulary, Grow: true}
	trainPairs := corpus.CountPairs(data.Train.Documents)
	document := 0
	for i, class := range model.Targets(data.Task, whole) {
		in := &instances[i]
		if i > 0 && in.Candidate.Document != instances[i-1].Candidate.Document {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			opts.Notify(model.Progress{Stage: "Finding features", Done: i, Total: len(instances)})
			document++
		}
		copies := float64(in.Sentence.ListSize(in.M1) * in.Sentence.ListSize(in.M2))
		set.All[i] = Example{
			Class:    class,
			Weight:   1 / math.Sqrt(math.Sqrt(copies)),
			Document: document,
			Dev:      i >= trainPairs,
		}
		if filter.Predicts(in) {
			set.All[i].Row = extractor.Row(in)
		}
	}
	return set, nil
}

// Trains reports whether classifiers learn from example i.
func (s *Examples) Trains(i int) bool {
	return s.All[i].Class != model.Unknown && s.filter.Trains(&s.instances[i])
}

// WriteSVMLight writes the examples that classifiers learn from, a line each.
// Columns count from 1, qid is the document, and the comment holds the pair's
// id, its split and its weight.
func (s *Examples) WriteSVMLight(w io.Writer) error {
	out := bufio.NewWriter(w)
	for i, example := range s.All {
		if !s.Trains(i) {
			continue
		}
		fmt.Fprintf(out, "%d qid:%d", example.Class, example.Document)
		byColumn := func(a, b feature.Entry) int { return cmp.Compare(a.Column, b.Column) }
		for _, entry := range slices.SortedFunc(slices.Values(example.Row), byColumn) {
			fmt.Fprintf(out, " %d:%.5g", entry.Column+1, entry.Value)
		}
		split := corpus.Train
		if example.Dev {
			split = corpus.Dev
		}
		fmt.Fprintf(out, " # %q %s %.5g\n", s.instances[i].Candidate.ID, split, example.Weight)
	}
	return out.Flush()
}
