package bert

import (
	"context"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/corpus"
)

// A Model is a fine-tuned encoder. It needs none of the files that it started from.
type Model struct {
	task corpus.Task
	saved
}

// saved is what a model file holds.
type saved struct {
	Inputs  inputs
	Weights nn.Weights
}

// Tensors implements nn.Record.
func (s *saved) Tensors() []nn.Weights { return []nn.Weights{s.Weights} }

// MarshalBinary implements model.Model.
func (m *Model) MarshalBinary() ([]byte, error) { return nn.Marshal(&m.saved) }

// Load implements model.Baseline.
func (*Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	m := &Model{task: task}
	if err := nn.Unmarshal(state, &m.saved); err != nil {
		return nil, err
	}
	in := &m.Inputs
	if err := in.reader(task).shape(in.Encoder).Check(m.Weights); err != nil {
		return nil, err
	}
	if len(in.Tokenizer.Vocabulary) > in.Encoder.Vocabulary {
		return nil, errors.New("its vocabulary does not fit its network")
	}
	return m, nil
}

// Predict implements model.Model.
func (m *Model) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	probabilities, err := m.classify(ctx, blind, opts)
	if err != nil {
		return nil, err
	}
	return m.Inputs.reader(m.task).answer(blind.Documents(), probabilities), nil
}

// Probabilities implements model.Probabilistic.
func (m *Model) Probabilities(ctx context.Context, blind *corpus.Blind, opts model.Options) ([][]float64, error) {
	if !slices.Contains(model.RelationKinds(), m.task.Kind) {
		return nil, errors.New("only a model that labels pairs gives probabilities")
	}
	return m.classify(ctx, blind, opts)
}

// classify has a row for each item. It always computes in float32.
func (m *Model) classify(ctx context.Context, blind *corpus.Blind, opts model.Options) ([][]float64, error) {
	q, err := m.Inputs.questions(ctx, m.task, blind.Documents(), nil)
	if err != nil {
		return nil, err
	}
	resources := nn.Resources{Tokens: predictionBatch, Threads: opts.Workers(), Kernels: kernel.Fastest()}
	predictor, err := network.NewPredictor(q.shape, m.Weights, resources)
	if err != nil {
		return nil, err
	}
	return q.predict(ctx, predictor, "Answering", opts)
}
