package httpx

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/http"

	"github.com/ddiboard/ddiboard/internal/tempfile"
)

const (
	spoolSpace = 1 << 30
	// A spool takes its space in steps as the bytes come, so a length that is only claimed takes little.
	spoolStep = 256 << 10
)

var spoolLimiter = newBodyLimiter(spoolSpace)

var errSpoolsFull = errors.New("the space for waiting uploads is taken")

// ReceiveUpload is LimitBody for an upload of at most limit bytes. It takes the body in as
// fast as it comes, to disk, and waits for nothing else. So if whole is true, the
// last byte has just come: no queue has held it up, and none has let it be sent later.
// What the disk does not take waits in the network, as other bodies do.
func ReceiveUpload(w http.ResponseWriter, r *http.Request, limit int64) (whole bool, done func()) {
	if r.ContentLength == 0 || r.ContentLength > limit {
		return false, LimitBody(w, r)
	}
	client := ClientOf(r.Context())
	network := newTimedReader(w, r)
	s := &spool{address: client.Address}
	size, err := io.Copy(s, io.LimitReader(network, limit+1))
	if s.err != nil {
		slog.Warn("an upload could not be put in a temporary file", "request", client.RequestID, "error", s.err)
	}
	whole = err == nil && size <= limit
	if whole {
		r.ContentLength = size
	}
	b := replaceBody(r, io.MultiReader(s.contents(), network), uploadMemory)
	b.whole = whole
	if s.err == nil {
		b.err = err // a body that broke off need not wait for memory
	}
	return whole, func() {
		b.release()
		s.discard()
	}
}

// A spool keeps what is written to it in a temporary file. It loses nothing of a write that fails.
type spool struct {
	address        string
	file           *tempfile.File
	size, reserved int64
	releases       []func()
	unwritten      []byte
	err            error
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
		release, ok := spoolLimiter.tryAcquire(s.address, spoolStep)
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
	unwritten := bytes.NewReader(s.unwritten)
	if s.file == nil {
		return unwritten
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.size), unwritten)
}

func (s *spool) discard() {
	if s.file != nil {
		_ = s.file.Close() // what it held is not wanted
	}
	for _, release := range s.releases {
		release()
	}
}
