package vote

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/baselines/model"
)

// A shelf keeps the checkpoints of all the networks in one. Each network checks
// that what it finds is its own.
type shelf struct {
	checkpoint model.Checkpoint
	states     [len(attentions)][]byte
}

func openShelf(ctx context.Context, checkpoint model.Checkpoint) (*shelf, error) {
	s := &shelf{checkpoint: checkpoint}
	if checkpoint == nil {
		return s, nil
	}
	data, err := checkpoint.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the checkpoint: %w", err)
	}
	_ = model.Unmarshal(data, &s.states) // what is missing or damaged is trained again
	return s, nil
}

// place is the checkpoint of network i, or nil if none is kept.
func (s *shelf) place(i int) model.Checkpoint {
	if s.checkpoint == nil {
		return nil
	}
	return place{s, i}
}

type place struct {
	*shelf
	i int
}

func (p place) Load(context.Context) ([]byte, error) { return p.states[p.i], nil }

func (p place) Save(ctx context.Context, state []byte) error {
	p.states[p.i] = state
	data, err := model.Marshal(p.states)
	if err != nil {
		return err
	}
	return p.checkpoint.Save(ctx, data)
}
