package bilstm

import (
	"context"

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
	s := &state{}
	intact, err := nn.Restore(ctx, checkpoint, s)
	if !intact || s.Fingerprint != fingerprint {
		return nil, err
	}
	return s, nil
}
