package baselines

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Trained is a model with the record of its training: what a model file holds.
type Trained struct {
	model.Header
	Model model.Model
}

// Train checks that the baseline fits the task, and trains it. Data.Dev may be nil.
func Train(ctx context.Context, b model.Baseline, data model.Data, opts model.Options) (*Trained, error) {
	about, task := b.Describe(), data.Task
	if !slices.Contains(about.Kinds, task.Kind) {
		return nil, fmt.Errorf("%s does not fit %s, whose kind is %s: use one of %s",
			about.Name, task.Name, task.Kind, names(For(task)))
	}
	if !about.Fits(task) {
		return nil, fmt.Errorf("%s is written for the DDI challenges, and does not fit %s: use one of %s",
			about.Name, task.Name, names(For(task)))
	}
	if data.Train == nil || len(data.Train.Documents) == 0 {
		return nil, fmt.Errorf("%s has no training documents", task.Name)
	}
	if task.Kind.Typed() && len(task.Types) == 0 {
		return nil, fmt.Errorf("%s has no types to learn", task.Name)
	}
	if data.Dev == nil {
		data.Dev = &corpus.Split{Name: corpus.Dev}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m, report, err := withMentions(b, task).Train(ctx, data, opts)
	if err != nil {
		return nil, err
	}
	header := model.Header{
		Baseline: about.Name, Task: task, Seed: opts.Seed, Report: report, HasEncoder: about.NeedsEncoder,
	}
	return &Trained{header, m}, nil
}

// Encode returns the model file.
func (t *Trained) Encode() ([]byte, error) { return model.Encode(t.Header, t.Model) }

// Load reads a model file.
func Load(file []byte) (*Trained, error) {
	header, state, err := model.Decode(file)
	if err != nil {
		return nil, err
	}
	b, err := Find(header.Baseline)
	if err != nil {
		return nil, err
	}
	m, err := withMentions(b, header.Task).Load(header.Task, state)
	if err != nil {
		return nil, fmt.Errorf("the %s model in the file: %w", header.Baseline, err)
	}
	return &Trained{header, m}, nil
}

// Predict answers a split of a task, which must have the kind and the types
// that the model learned.
func (t *Trained) Predict(
	ctx context.Context, task corpus.Task, blind *corpus.Blind, opts model.Options,
) (corpus.Answers, error) {
	foreign := func(name string) bool { return !slices.Contains(task.Types, name) }
	if task.Kind != t.Task.Kind || slices.ContainsFunc(t.Task.Types, foreign) {
		return nil, fmt.Errorf("the model learned %s, and cannot answer %s",
			describeTask(t.Task), describeTask(task))
	}
	if difference := describeDifference(t.Task, task); difference != "" {
		return nil, fmt.Errorf("the model learned %s, and cannot answer %s: %s", t.Task.Name, task.Name, difference)
	}
	return t.Model.Predict(ctx, blind, opts)
}

// describeDifference says why a model cannot answer a task of its own kind and types, or nothing.
func describeDifference(learned, asked corpus.Task) string {
	switch {
	case !asked.Kind.AsksRelations():
		return ""
	case learned.Directed != asked.Directed:
		return "only one of them has directed relations"
	case learned.GivesMentions() != asked.GivesMentions():
		return "only one of them gives the mentions"
	case learned.MultiLabel && !asked.MultiLabel:
		return "the model may give a pair several labels, which this task does not allow"
	}
	return ""
}

func describeTask(task corpus.Task) string {
	if len(task.Types) == 0 {
		return fmt.Sprintf("%s (%s)", task.Name, task.Kind)
	}
	return fmt.Sprintf("%s (%s: %s)", task.Name, task.Kind, strings.Join(task.Types, ", "))
}
