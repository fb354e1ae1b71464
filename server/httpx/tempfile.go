package httpx

import "os"

// A tempFile is gone once it is closed.
type tempFile struct {
	*os.File
	removed bool
}

func newTempFile() (*tempFile, error) {
	file, err := os.CreateTemp("", "ddiboard-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be removed, not even a process that is killed leaves it behind.
	return &tempFile{File: file, removed: os.Remove(file.Name()) == nil}, nil
}

func (f *tempFile) discard() {
	_ = f.Close() // what it held is not wanted
	if !f.removed {
		_ = os.Remove(f.Name())
	}
}
