// Package tempfile keeps large data out of the heap, in files that vanish when they are closed.
// It knows nothing of what the data is.
package tempfile

import "os"

// A File is gone once it is closed.
type File struct {
	*os.File
	removed bool
}

// New makes an empty file in the system's folder for temporary files.
func New() (*File, error) {
	file, err := os.CreateTemp("", "ddiboard-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be removed, not even a process that is killed leaves it behind.
	return &File{File: file, removed: os.Remove(file.Name()) == nil}, nil
}

// Close discards what the file holds.
func (f *File) Close() error {
	err := f.File.Close()
	if !f.removed {
		_ = os.Remove(f.Name()) // nothing more can be done about it
	}
	return err
}
