package store

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// RunFilePart is how many of a run's bytes are packed in one row, so that no statement,
// and no line of a backup, is larger. The first part is the RunFile, and nearly every run has no other.
const RunFilePart = 8 << 20

// A runFilePart follows a RunFile. Its position counts from 1.
type runFilePart struct {
	RunID    int64
	Position int
	Data     Packed
}

// AddRunFileParts stores the parts that come after the one which AddRun took.
func (tx *Tx) AddRunFileParts(runID int64, parts []Packed) error {
	for i, data := range parts {
		if err := tx.db.Create(&runFilePart{RunID: runID, Position: i + 1, Data: data}).Error; err != nil {
			return err
		}
	}
	return nil
}

// RunFileCost is about how many bytes of memory WriteRunFile takes for a run.
func (r Reader) RunFileCost(runID int64) (int64, error) {
	// The database, its driver and the row each have a copy.
	const copies = 3
	var first int64
	err := r.db.Raw("SELECT length(data) FROM run_files WHERE run_id = ?", runID).Scan(&first).Error
	return copies * first, err
}

// WriteRunFile writes a run's original bytes, a part at a time. No query is open while it writes.
func (r Reader) WriteRunFile(w io.Writer, runID int64) error {
	var file RunFile
	if err := r.db.Take(&file, runID).Error; err != nil {
		return err
	}
	for data, position := file.Data, 1; ; position++ {
		size, err := data.unpackTo(w)
		if err != nil || size != RunFilePart {
			return err
		}
		part, err := one[runFilePart](r.db.Where("run_id = ? AND position = ?", runID, position))
		if err != nil {
			return err
		}
		if part == nil {
			// A run that was deleted between two parts must not pass for a shorter one.
			return r.db.Select("run_id").Take(&RunFile{}, runID).Error
		}
		data = part.Data
	}
}

// A watchedWriter tells its own errors from those of what is copied to it.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (n int, err error) {
	n, w.err = w.Writer.Write(p)
	return n, w.err
}

func (p Packed) unpackTo(w io.Writer) (size int64, err error) {
	r := unpackers.Get().(*gzip.Reader)
	defer unpackers.Put(r)
	watched := &watchedWriter{Writer: w}
	if err = r.Reset(bytes.NewReader(p)); err == nil {
		size, err = io.Copy(watched, r)
	}
	if err != nil && !errors.Is(err, watched.err) {
		return size, damagedData(err)
	}
	return size, err
}
