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
	if !about.Fits(task.Kind) {
		return nil, fmt.Errorf("%s does not fit %s, whose kind is %s: use one of %s",
			about.Name, task.Name, task.Kind, names(For(task.Kind)))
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
	m, report, err := b.Train(ctx, data, opts)
	if err != nil {
		return nil, err
	}
	return &Trained{model.Header{Baseline: about.Name, Task: task, Seed: opts.Seed, Report: report}, m}, nil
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
	m, err := b.Load(header.Task, state)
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
	return t.Model.Predict(ctx, blind, opts)
}

func describeTask(task corpus.Task) string {
	if len(task.Types) == 0 {
		return fmt.Sprintf("%s (%s)", task.Name, task.Kind)
	}
	return fmt.Sprintf("%s (%s: %s)", task.Name, task.Kind, strings.Join(task.Types, ", "))
}
