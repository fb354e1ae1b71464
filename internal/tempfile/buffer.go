package tempfile

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

const (
	// inHeap is how much a Buffer holds before it makes a file.
	inHeap = 2 << 20
	// withoutDisk is how much it holds where it can have no file: a full disk must not cost a usual upload.
	withoutDisk = 64 << 20
	// pending is how many bytes are gathered for one write.
	pending = 256 << 10
	// leastMapping lets many small pieces share one.
	leastMapping = 64 << 20
)

// ErrNoRoom matches the error of a Buffer that neither the disk nor the heap has room for.
var ErrNoRoom = errors.New("the folder for temporary files is full, or cannot be written")

// A Buffer gathers pieces of data and gives each back as one slice. Past the first few megabytes
// they lie in a file that is mapped into memory, which no limit on the heap counts, and which the
// system pages out when it must. The zero value is ready to use.
type Buffer struct {
	// piece is what has been written since the last Take, and is not in the file.
	piece []byte
	total int64

	file *File
	// start and end are the bounds of the piece in the file.
	start, end int64
	mappings   [][]byte
	// mappedAt is the offset in the file of the last mapping.
	mappedAt int64
	// diskErr is why the file is not used.
	diskErr error
}

// Grow saves copying, if it is known how much will be written.
func (b *Buffer) Grow(n int64) {
	if b.total+n <= inHeap {
		b.piece = slices.Grow(b.piece, int(n))
	}
}

func (b *Buffer) Write(p []byte) (n int, err error) { return write(b, p) }

// WriteString is Write for a string.
func (b *Buffer) WriteString(s string) (n int, err error) { return write(b, s) }

func write[T string | []byte](b *Buffer, data T) (n int, err error) {
	for n < len(data) {
		size := min(len(data)-n, pending)
		b.piece = append(b.piece, data[n:n+size]...)
		b.total += int64(size)
		n += size
		if len(b.piece) >= pending {
			if err := b.flush(); err != nil {
				return n, err
			}
		}
	}
	return n, nil
}

// flush moves the piece to the file, if that is where it belongs.
func (b *Buffer) flush() error {
	if b.total <= inHeap || !canMap {
		return nil
	}
	if b.diskErr == nil {
		b.diskErr = b.appendToFile()
	}
	if b.diskErr == nil {
		return nil
	}
	if b.total > withoutDisk {
		return fmt.Errorf("%w: %s", ErrNoRoom, b.diskErr.Error())
	}
	return b.readBack()
}

func (b *Buffer) appendToFile() (err error) {
	if b.file == nil {
		if b.file, err = New(); err != nil {
			return err
		}
	}
	if _, err := b.file.WriteAt(b.piece, b.end); err != nil {
		return err
	}
	b.end += int64(len(b.piece))
	b.piece = b.piece[:0]
	return nil
}

// readBack brings the start of the piece into the heap again.
func (b *Buffer) readBack() error {
	if b.start == b.end {
		return nil
	}
	written := make([]byte, b.end-b.start)
	if _, err := b.file.ReadAt(written, b.start); err != nil {
		return fmt.Errorf("%w: %s", ErrNoRoom, err.Error())
	}
	b.piece, b.end = append(written, b.piece...), b.start
	return nil
}

// Take returns what has been written since the last call. It must not be changed,
// and neither it nor any part of it may be touched after Close.
func (b *Buffer) Take() ([]byte, error) {
	if err := b.flush(); err != nil {
		return nil, err
	}
	if b.start == b.end {
		piece := slices.Clip(b.piece)
		b.piece = b.piece[len(b.piece):]
		return piece, nil
	}
	if n := len(b.mappings); n == 0 || b.end > b.mappedAt+int64(len(b.mappings[n-1])) {
		at := b.start - b.start%int64(os.Getpagesize())
		mapping, err := mapFile(b.file.File, at, int(max(b.end-at, leastMapping)))
		if err != nil {
			return nil, fmt.Errorf("%w: %s", ErrNoRoom, err.Error())
		}
		b.mappings, b.mappedAt = append(b.mappings, mapping), at
	}
	piece := b.mappings[len(b.mappings)-1][b.start-b.mappedAt : b.end-b.mappedAt]
	b.start = b.end
	return slices.Clip(piece), nil
}

// Close frees all the pieces.
func (b *Buffer) Close() {
	for _, mapping := range b.mappings {
		unmap(mapping)
	}
	if b.file != nil {
		_ = b.file.Close() // what it held is not wanted
	}
	*b = Buffer{}
}
