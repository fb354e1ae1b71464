// Package model is the interface that every baseline implements, and the file
// that a trained one is kept in. It knows no particular baseline, and nothing
// of the command line, HTTP or SQL.
package model

import (
	"context"
	"flag"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Baseline is a way to learn a task. Its settings are the fields of the
// value that implements it.
type Baseline interface {
	Describe() Description
	// Train gives the same model for the same data, settings and seed, whatever
	// the number of threads.
	Train(ctx context.Context, data Data, opts Options) (Model, Report, error)
	// Load restores a model from what its MarshalBinary returned, in this or
	// any earlier version of ddiboard. The model answers as it did then.
	Load(task corpus.Task, state []byte) (Model, error)
}

// A Model is a trained baseline. It is safe for concurrent use.
type Model interface {
	Predict(ctx context.Context, blind *corpus.Blind, opts Options) (corpus.Answers, error)
	MarshalBinary() ([]byte, error)
}

// Configurable is a Baseline with settings that a user may change.
type Configurable interface {
	// Flags binds the settings, with their present values as the defaults.
	Flags(flags *flag.FlagSet)
}

// Probabilistic is a Model of a relation task that can say how sure it is.
type Probabilistic interface {
	// Probabilities has a row for each candidate and a column for each of
	// Classes. A row sums to 1, so a pair's labels share it.
	Probabilities(ctx context.Context, blind *corpus.Blind, opts Options) ([][]float64, error)
}

// Explainer is a Model of a relation task that can point at its reasons.
type Explainer interface {
	// Explain weighs the words of the candidate's sentence by how much they
	// speak for the label, heaviest first.
	Explain(candidate corpus.Candidate, label corpus.Label, opts Options) ([]WordWeight, error)
}

// A WordWeight is a word of a sentence and how much it counted. Weights compare
// only within one sentence.
type WordWeight struct {
	Word   string      `json:"word"`
	Span   corpus.Span `json:"span"`
	Weight float64     `json:"weight"`
}

// A Description is what a baseline's public page says of it.
type Description struct {
	Name string `json:"name"`
	// Summary is one line.
	Summary string `json:"summary"`
	// About is Markdown on how it works.
	About string        `json:"about"`
	Kinds []corpus.Kind `json:"kinds"`
	// Slow marks a baseline that trains for minutes, not seconds.
	Slow bool `json:"slow"`
	// NeedsEncoder marks a baseline that fine-tunes a pretrained encoder, which its setting "encoder" names.
	NeedsEncoder bool `json:"needs_encoder,omitempty"`
	// ForDrugs marks a baseline that was written for drugs' interactions, and learns no others.
	ForDrugs bool `json:"-"`
	// Memory is what training holds beside the documents, as measured on one thread.
	Memory Cost `json:"-"`
}

// Fits reports whether the baseline can learn the task. An organizer's task
// does not say what it is about, so one that is LikeDDI is taken to be about drugs.
func (d Description) Fits(task corpus.Task) bool {
	return slices.Contains(d.Kinds, task.Kind) && (!d.ForDrugs || LikeDDI(task))
}

// RelationKinds are the kinds of task that label pairs.
func RelationKinds() []corpus.Kind { return []corpus.Kind{corpus.Detection, corpus.Classification} }

// Data is all that a baseline may learn from. Dev is never nil, but in a tiny
// corpus it may have no documents.
type Data struct {
	Task       corpus.Task
	Train, Dev *corpus.Split
}

// Whole is the official training data: the documents of Train, then those of Dev.
func (d Data) Whole() *corpus.Split { return corpus.Join(corpus.Train, d.Train, d.Dev) }
