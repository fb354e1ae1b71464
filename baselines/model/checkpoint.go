package model

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/ddiboard/ddiboard/internal/wholefile"
)

// CheckpointFile is the path of a Checkpoint.
type CheckpointFile string

// Load implements Checkpoint.
func (c CheckpointFile) Load(context.Context) ([]byte, error) {
	state, err := os.ReadFile(string(c))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return state, err
}

// Save implements Checkpoint.
func (c CheckpointFile) Save(_ context.Context, state []byte) error {
	return wholefile.Write(string(c), state, 0o666)
}
