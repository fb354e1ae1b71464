package vote

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/baselines/model"
)

// checkpoints keeps the states of all the networks in one model.Checkpoint.
// Each network checks
// that what it finds is its own.
type checkpoints struct {
	checkpoint model.Checkpoint
	states     [len(attentions)][]byte
}

func loadCheckpoints(ctx context.Context, checkpoint model.Checkpoint) (*checkpoints, error) {
	c := &checkpoints{checkpoint: checkpoint}
	if checkpoint == nil {
		return c, nil
	}
	data, err := checkpoint.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the checkpoint: %w", err)
	}
	_ = model.Unmarshal(data, &c.states) // what is missing or damaged is trained again
	return c, nil
}

// ofNetwork is the checkpoint of network i, or nil if none is kept.
func (c *checkpoints) ofNetwork(i int) model.Checkpoint {
	if c.checkpoint == nil {
		return nil
	}
	return networkCheckpoint{c, i}
}

type networkCheckpoint struct {
	*checkpoints
	i int
}

func (n networkCheckpoint) Load(context.Context) ([]byte, error) { return n.states[n.i], nil }

func (n networkCheckpoint) Save(ctx context.Context, state []byte) error {
	n.states[n.i] = state
	data, err := model.Marshal(n.states)
	if err != nil {
		return err
	}
	return n.checkpoint.Save(ctx, data)
}
