package bilstm

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// state is all that a training carries from one epoch to the next. Each epoch
// draws its own random numbers, so a resumed training ends as an unbroken one does.
type state struct {
	// Fingerprint identifies the data, the settings and the seed.
	Fingerprint string
	Weights     nn.Weights
	Moments     nn.Moments
	// Average is a moving average of Weights. It is what is scored on dev, and kept.
	Average nn.Weights
	Curve   []model.Epoch
	Best    devResult
	// FinalEpochs counts the epochs done on train and dev together.
	FinalEpochs int
}

// devResult is how one epoch did on dev, with its average weights.
type devResult struct {
	Epoch     int
	Weights   nn.Weights
	Threshold float64
	// Dev has the probabilities of dev's pairs.
	Dev       [][]float64
	Attention []model.AttentionExample
}

// Tensors implements nn.Record.
func (s *state) Tensors() []nn.Weights {
	return []nn.Weights{s.Weights, s.Moments.Mean, s.Moments.Square, s.Average, s.Best.Weights}
}

// resume returns nil if the checkpoint is missing, damaged or of another training.
func resume(ctx context.Context, checkpoint model.Checkpoint, fingerprint string) (*state, error) {
	if checkpoint == nil {
		return nil, nil
	}
	data, err := checkpoint.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the checkpoint: %w", err)
	}
	s := &state{}
	if intact := nn.Unmarshal(data, s) == nil; intact && s.Fingerprint == fingerprint {
		return s, nil
	}
	return nil, nil
}

func (s *state) save(ctx context.Context, checkpoint model.Checkpoint) error {
	if checkpoint == nil {
		return nil
	}
	data, err := nn.Marshal(s)
	if err != nil {
		return fmt.Errorf("encoding the checkpoint: %w", err)
	}
	// A finished epoch is kept even if the training is being stopped.
	if err := checkpoint.Save(context.WithoutCancel(ctx), data); err != nil {
		return fmt.Errorf("saving the checkpoint: %w", err)
	}
	return nil
}
