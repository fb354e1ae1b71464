package bilstm

import (
	"context"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/corpus"
)

// predictionBatch changes only the speed of prediction.
const predictionBatch = 64

// A Model is a trained network.
type Model struct {
	task corpus.Task
	saved
}

// saved is what a model file holds.
type saved struct {
	Encoder   encoder
	Shape     network.Shape
	Weights   nn.Weights
	Threshold float64
	// Parsed says that the negative filter read dependency parses.
	Parsed bool
}

// Threshold is what Predict passes to Decide.
func (m *Model) Threshold() float64 { return m.saved.Threshold }

// Predict implements model.Model.
func (m *Model) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	probabilities, err := m.Probabilities(ctx, blind, opts)
	if err != nil {
		return nil, err
	}
	return Decide(m.task, blind.Documents(), probabilities, m.Threshold()), nil
}

// Probabilities implements model.Probabilistic. They are the network's own, with
// no threshold, and always computed in float32.
func (m *Model) Probabilities(ctx context.Context, blind *corpus.Blind, opts model.Options) ([][]float64, error) {
	if !m.Parsed {
		opts.Parses = nil
	} else if opts.Parses == nil {
		return nil, model.ErrNeedsParses
	}
	resources := nn.Resources{Batch: predictionBatch, Threads: opts.Workers(), Kernels: kernel.Fastest()}
	predictor, err := network.NewPredictor(m.Shape, m.Weights, resources)
	if err != nil {
		return nil, err
	}
	all := make([][]float64, 0, corpus.CountPairs(blind.Documents()))
	for part := range model.Parts(blind.Documents()) {
		instances, err := prepare(ctx, m.task, part, opts.Parses)
		if err != nil {
			return nil, err
		}
		probabilities, err := m.Encoder.encodeForPrediction(instances).predict(ctx, predictor, m.Shape.Classes)
		if err != nil {
			return nil, err
		}
		all = append(all, probabilities...)
	}
	return all, nil
}

// MarshalBinary implements model.Model.
func (m *Model) MarshalBinary() ([]byte, error) { return nn.Marshal(&m.saved) }

// Tensors implements nn.Record.
func (s *saved) Tensors() []nn.Weights { return []nn.Weights{s.Weights} }

// Load implements model.Baseline.
func (*Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	m := &Model{task: task}
	if err := nn.Unmarshal(state, &m.saved); err != nil {
		return nil, err
	}
	if err := m.Shape.Check(m.Weights); err != nil {
		return nil, err
	}
	e := m.Encoder
	if e.Words == nil || e.Tags == nil || e.MaxLength != m.Shape.MaxLength ||
		m.Shape.Classes != len(model.Classes(task)) ||
		!slices.Equal(e.tables(m.Shape.Tables[0].Size), m.Shape.Tables) {
		return nil, errors.New("its network does not fit its inputs or its task")
	}
	return m, nil
}
