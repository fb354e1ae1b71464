package model

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/internal/wholefile"
)

// CheckpointFile is the path of a Checkpoint. Those of its training's parts lie beside it.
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
	// A training that was killed as it saved may have left a gigabyte.
	wholefile.RemoveLeftovers(string(c))
	return wholefile.Write(string(c), state, 0o666)
}

const partMark = ".part-"

// part is a file of its own, since an encoder's state is too large to be copied into another's.
func (c CheckpointFile) part(name string) CheckpointFile {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return c + CheckpointFile(partMark+strings.Join(words, "-"))
}

// Saved lists the files that exist of it and of its parts.
func (c CheckpointFile) Saved() []string {
	folder, name := filepath.Split(string(c))
	var saved []string
	entries, _ := os.ReadDir(filepath.Dir(string(c))) // what cannot be listed is not saved
	for _, entry := range entries {
		if entry.Name() == name || strings.HasPrefix(entry.Name(), name+partMark) {
			saved = append(saved, folder+entry.Name())
		}
	}
	return saved
}

// Remove deletes what is Saved.
func (c CheckpointFile) Remove() error {
	for _, path := range c.Saved() {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}
