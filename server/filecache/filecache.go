// Package filecache keeps files that are slow to make, so that each is made once. They are temporary
// files without names: no other process can open one, and none outlasts this one.
// It knows nothing of what they hold, or of who may have them.
package filecache

import (
	"bufio"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/internal/tempfile"
)

// maxFiles bounds the descriptors that idle files take.
const maxFiles = 200

// A Cache drops the files that were opened longest ago when it has too many bytes. It never drops
// one that is open, so slow readers can hold no second copy of it. It is safe for concurrent use.
type Cache struct {
	maxBytes int64

	mu sync.Mutex
	// entries are in the order in which they were last opened.
	entries []*entry
}

// An entry has its file or its error once made is closed.
type entry struct {
	key string
	// users counts those who make, await or read it.
	users int
	made  chan struct{}
	err   error
	content
}

type content struct {
	file     *tempfile.File
	size     int64
	checksum uint32
}

// A File is one reader's place in a kept file. Close it once.
type File struct {
	*io.SectionReader
	// Checksum is the CRC-32 of the whole.
	Checksum uint32

	release func()
}

// Close lets the cache drop the file.
func (f *File) Close() error {
	f.release()
	return nil
}

// New returns a cache that keeps at most maxBytes, beyond the files that are open.
func New(maxBytes int64) *Cache { return &Cache{maxBytes: maxBytes} }

// Open returns the key's file, and has write make it if need be. Callers that come meanwhile
// wait until their context ends, and share its error, which is not kept.
func (c *Cache) Open(ctx context.Context, key string, write func(io.Writer) error) (*File, error) {
	e, isNew := c.use(key)
	if isNew {
		c.fill(e, write)
	}
	select {
	case <-e.made:
	case <-ctx.Done():
		c.release(e)
		return nil, ctx.Err()
	}
	if e.err != nil {
		return nil, e.err
	}
	reader := io.NewSectionReader(e.file, 0, e.size)
	return &File{SectionReader: reader, Checksum: e.checksum, release: func() { c.release(e) }}, nil
}

// Clear drops the files that are not open.
func (c *Cache) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trim(-1)
}

func (c *Cache) use(key string) (e *entry, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	at := slices.IndexFunc(c.entries, func(e *entry) bool { return e.key == key })
	if at < 0 {
		e = &entry{key: key, made: make(chan struct{})}
	} else {
		e = c.entries[at]
		c.entries = slices.Delete(c.entries, at, at+1)
	}
	c.entries = append(c.entries, e)
	e.users++
	return e, at < 0
}

func (c *Cache) release(e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.users--
	c.trim(c.maxBytes)
}

func (c *Cache) fill(e *entry, write func(io.Writer) error) {
	// If write panics, those who wait get this error.
	written, err := content{}, errors.New("the making of a file broke off")
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		e.content, e.err = written, err
		close(e.made)
		room := c.maxBytes
		if err != nil {
			c.entries = slices.DeleteFunc(c.entries, func(other *entry) bool { return other == e })
		}
		// The disk may be full, and uploads need it more.
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			room = 0
		}
		c.trim(room)
	}()
	written, err = writeFile(write)
}

func writeFile(write func(io.Writer) error) (written content, err error) {
	file, err := tempfile.New()
	if err != nil {
		return content{}, err
	}
	defer func() {
		if written.file == nil {
			_ = file.Close() // what it holds is not wanted
		}
	}()
	sum := crc32.NewIEEE()
	out := bufio.NewWriterSize(io.MultiWriter(file, sum), 64<<10)
	if err := write(out); err != nil {
		return content{}, err
	}
	if err := out.Flush(); err != nil {
		return content{}, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return content{}, err
	}
	return content{file, size, sum.Sum32()}, nil
}

// trim drops idle files until all take at most this many bytes. The caller holds the lock.
func (c *Cache) trim(room int64) {
	files, bytes := len(c.entries), int64(0)
	for _, e := range c.entries {
		bytes += e.size
	}
	c.entries = slices.DeleteFunc(c.entries, func(e *entry) bool {
		if e.users > 0 || bytes <= room && files <= maxFiles {
			return false
		}
		files--
		bytes -= e.size
		_ = e.file.Close() // what it holds is not wanted
		return true
	})
}
