package httpx

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"sync"

	"github.com/ddiboard/ddiboard/internal/tempfile"
)

const (
	spoolSpace = 4 << 30
	// heapSpace is for the spools that are no larger than a usual body, which a file would only slow.
	heapSpace = 16 << 20
	// A spool takes its space in steps as the bytes come, so a length that is only claimed takes little.
	spoolStep = 256 << 10
)

var heapSpools = sync.Pool{New: func() any { return new(bytes.Buffer) }}

var errSpoolsFull = errors.New("the space for waiting bodies is taken")

// ReceiveUpload is LimitBody for an upload of at most limit bytes. It takes the body in as
// fast as it comes, to disk unless it is small, and waits for nothing else. So if whole is true, the
// last byte has just come: no queue has held it up, and none has let it be sent later.
// What the disk does not take waits in the network.
func ReceiveUpload(w http.ResponseWriter, r *http.Request, limit int64) (whole bool, done func()) {
	if r.ContentLength == 0 || r.ContentLength > limit {
		return false, LimitBody(w, r)
	}
	b := replaceBody(w, r, uploadMemory)
	b.limit = limit
	b.patient = b.receive()
	if b.patient {
		r.ContentLength = b.size
	}
	return b.patient, b.release
}

// receive takes the body from the network into a spool, and reports whether all of it came, within its limit.
func (b *body) receive() (whole bool) {
	b.received = true
	client := ClientOf(b.ctx)
	s := newSpool(b.memory, client.Address, b.size)
	b.releases = append(b.releases, s.discard)
	size, err := s.fill(io.LimitReader(b.source, b.limit+1))
	if s.err != nil {
		slog.Warn("an upload could not be put in a temporary file", "request", client.RequestID, "error", s.err)
		b.source = io.MultiReader(s.contents(), b.source)
		return false
	}
	b.source, b.size = s.contents(), size
	b.err = err // a body that broke off need not wait for memory
	if size > b.limit {
		// Its reader may have a lower limit, which is the one to tell of.
		b.source = http.MaxBytesReader(nil, io.NopCloser(b.source), b.limit)
	}
	return err == nil && size <= b.limit
}

// A spool keeps what is written to it in a temporary file. It loses nothing of a write that fails.
type spool struct {
	address string
	disk    *bodyLimiter
	// heap, if set, has room for all of the body, and stands in for the file.
	heap           *bytes.Buffer
	file           *tempfile.File
	size, reserved int64
	releases       []func()
	unwritten      []byte
	err            error
}

// newSpool is for a body of this length, which is negative if it is unknown.
func newSpool(m memoryLimits, address string, length int64) *spool {
	s := &spool{address: address, disk: m.disk}
	if length < 0 || length > usualBody {
		return s
	}
	if release, ok := m.heap.tryAcquire(address, max(length, spoolStep)); ok {
		s.releases = append(s.releases, release)
		s.heap = heapSpools.Get().(*bytes.Buffer)
		s.heap.Grow(int(length) + bytes.MinRead)
	}
	return s
}

// fill takes in what r gives, until that ends or the spool fails.
func (s *spool) fill(r io.Reader) (size int64, err error) {
	if s.heap != nil {
		return s.heap.ReadFrom(r)
	}
	return io.Copy(s, r)
}

func (s *spool) Write(p []byte) (n int, err error) {
	s.err = s.prepare(int64(len(p)))
	if s.err == nil {
		n, s.err = s.file.Write(p)
	}
	s.size += int64(n)
	s.unwritten = bytes.Clone(p[n:])
	return n, s.err
}

// prepare finds the file, and the space, for more bytes.
func (s *spool) prepare(more int64) (err error) {
	for s.reserved < s.size+more {
		release, ok := s.disk.tryAcquire(s.address, spoolStep)
		if !ok {
			return errSpoolsFull
		}
		s.releases = append(s.releases, release)
		s.reserved += spoolStep
	}
	if s.file == nil {
		s.file, err = tempfile.New()
	}
	return err
}

func (s *spool) contents() io.Reader {
	if s.heap != nil {
		return s.heap
	}
	unwritten := bytes.NewReader(s.unwritten)
	if s.file == nil {
		return unwritten
	}
	const readAhead = 64 << 10
	return io.MultiReader(bufio.NewReaderSize(io.NewSectionReader(s.file, 0, s.size), readAhead), unwritten)
}

func (s *spool) discard() {
	if s.heap != nil {
		s.heap.Reset()
		heapSpools.Put(s.heap)
	}
	if s.file != nil {
		_ = s.file.Close() // what it held is not wanted
	}
	for _, release := range s.releases {
		release()
	}
}
