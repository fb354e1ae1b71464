package nn

import (
	"context"
	"fmt"
)

// A Checkpoint keeps the latest state of one training. A nil one keeps nothing.
type Checkpoint interface {
	Load(ctx context.Context) ([]byte, error)
	Save(ctx context.Context, state []byte) error
}

// Restore fills r from the checkpoint, and reports whether that held a whole record.
func Restore(ctx context.Context, checkpoint Checkpoint, r Record) (bool, error) {
	if checkpoint == nil {
		return false, nil
	}
	data, err := checkpoint.Load(ctx)
	if err != nil {
		return false, fmt.Errorf("reading the checkpoint: %w", err)
	}
	return Unmarshal(data, r) == nil, nil
}

// Save stores r in the checkpoint.
func Save(ctx context.Context, checkpoint Checkpoint, r Record) error {
	if checkpoint == nil {
		return nil
	}
	data, err := Marshal(r)
	if err != nil {
		return fmt.Errorf("encoding the checkpoint: %w", err)
	}
	// A finished epoch is kept even if the training is being stopped.
	if err := checkpoint.Save(context.WithoutCancel(ctx), data); err != nil {
		return fmt.Errorf("saving the checkpoint: %w", err)
	}
	return nil
}
