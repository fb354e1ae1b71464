package importer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Recast makes another task of a corpus that is at hand, such as a built-in one, as Import does of files.
// Every document keeps its split and its place. The new task has the credit of the old, and no Name.
func Recast(c *corpus.Corpus, from corpus.Task, options Options) (*corpus.Corpus, corpus.Task, *Audit, error) {
	options.Kind = cmp.Or(options.Kind, from.Kind)
	if err := options.check(); err != nil {
		return nil, corpus.Task{}, nil, err
	}
	if !options.Dev.IsEmpty() {
		return nil, corpus.Task{}, nil, errors.New("this corpus has its own dev split")
	}
	if options.Kind.AsksRelations() && !from.Kind.AsksRelations() {
		return nil, corpus.Task{}, nil, errors.New("this corpus has no relations to test: " +
			"choose another, or make the task one of entities")
	}
	var parts []*part
	for _, split := range c.Splits() {
		present := split
		if !options.Kind.GivesMentions() {
			present = textOf(split) // runs name no mention and no pair
		}
		p, err := partOf(split, from, present)
		if err != nil {
			return nil, corpus.Task{}, nil, err
		}
		parts = append(parts, p)
	}
	recast, task, audit, err := importParts(parts, options, newAudit())
	task.Credit, task.Stray, task.Drugs = from.Credit, from.Stray, from.Drugs
	task.Format = from.Format
	if slices.Equal(task.Types, slices.Sorted(slices.Values(from.Types))) {
		task.Types = from.Types
	}
	return recast.Load(), task, audit, err
}

// textOf returns the split without its annotations.
func textOf(split *corpus.Split) *corpus.Split {
	documents := split.Blind(corpus.Task{Kind: corpus.Entities}).Documents()
	return &corpus.Split{Name: split.Name, Documents: documents, Relations: make([][]corpus.Relation, len(documents))}
}
