// Package wholefile writes a file so that its name holds either the old content
// or all of the new, whatever fails and whoever reads it meanwhile.
package wholefile

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write gives the file this content, and this mode less the umask.
func Write(name string, content []byte, mode fs.FileMode) error {
	return Stream(name, mode, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Stream is Write for content that comes in pieces. If write fails, the file is left as it was.
func Stream(name string, mode fs.FileMode, write func(io.Writer) error) error {
	// It lies beside the file, because a rename cannot cross file systems.
	partialName := filepath.Join(filepath.Dir(name), "."+rand.Text()+partialSuffix(name))
	partial, err := os.OpenFile(partialName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("write %s: %w", name, errors.Unwrap(err))
	}
	defer os.Remove(partialName)
	// Windows neither renames nor removes an open file.
	defer partial.Close()
	if err := write(partial); err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	if err := os.Rename(partialName, name); err != nil {
		return fmt.Errorf("write %s: %w", name, errors.Unwrap(err))
	}
	return nil
}

// RemoveLeftovers deletes what killed processes had written of the file. Nobody may be writing it.
// What cannot be deleted stays, since it only takes room.
func RemoveLeftovers(name string) {
	folder := filepath.Dir(name)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), partialSuffix(name)) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// partialSuffix says whose a partial file is by a hash, because the name itself may be as long as names can be.
func partialSuffix(name string) string {
	hash := sha256.Sum256([]byte(filepath.Base(name)))
	return fmt.Sprintf(".%x.partial", hash[:8])
}
