package httpx

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

const (
	// usualBody is four times a full run.
	usualBody  = 2 << 20
	usualSpace = 64 << 20
	// Up to freeSpace, a body takes no more memory than its connection.
	freeSpace = 32 << 10
	// decodedSpace is what a byte of JSON or of a plain form may take, once it is maps and lists.
	decodedSpace = 32

	waitTime = time.Minute
)

// memoryLimits bound the bodies that are being worked on: usual ones by their bytes, and
// larger ones by their number, so the one kind never waits for the other.
type memoryLimits struct {
	usual, large *bodyLimiter
	// heap and disk are for spools. Nothing waits for them.
	heap, disk *bodyLimiter
}

func newMemoryLimits() memoryLimits {
	return memoryLimits{
		usual: newBodyLimiter(usualSpace), large: newBodyLimiter(2),
		heap: newBodyLimiter(heapSpace), disk: newBodyLimiter(spoolSpace),
	}
}

// Uploads have memory of their own, so nothing that a visitor sends is ahead of them.
var uploadMemory, otherMemory = newMemoryLimits(), newMemoryLimits()

var errBusy = contest.Errorf(contest.Unavailable,
	"The server is busy with other uploads, and nothing was stored. Try again in a moment.")

// A body is first taken in as fast as it comes, and then read once there is memory for it.
// So a slow sender holds nothing that others wait for, unless its spool fails.
type body struct {
	io.Closer
	source io.Reader
	ctx    context.Context
	memory memoryLimits
	// size is negative while it is unknown.
	size, read int64
	// limit is the most that its reader will accept.
	limit     int64
	multipart bool
	// patient says that it is an upload, and that all of it is on this server.
	patient                  bool
	received, started, large bool
	releases                 []func()
	err                      error
}

// LimitBody bounds the memory and the time that a request's body may take.
// Call done when its handler has ended.
func LimitBody(w http.ResponseWriter, r *http.Request) (done func()) {
	if r.ContentLength == 0 {
		return func() {}
	}
	return replaceBody(w, r, otherMemory).release
}

// AllowBody sets the limit on a body that nothing has read. Without it, one must be of a usual size.
func AllowBody(w http.ResponseWriter, r *http.Request, limit int64) {
	if b, ok := r.Body.(*body); ok {
		b.limit = limit
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
}

// replaceBody makes a request's body wait until it is admitted to m.
func replaceBody(w http.ResponseWriter, r *http.Request, m memoryLimits) *body {
	b := &body{
		Closer: r.Body, source: newTimedReader(w, r), ctx: r.Context(), memory: m,
		size: r.ContentLength, limit: usualBody - 1,
		multipart: strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data"),
	}
	r.Body = b
	return b
}

// space is the memory that the body may take, while it is of a usual size.
func (b *body) space() int64 {
	size := b.size
	if size < 0 {
		size = usualBody
	}
	if b.multipart {
		return size
	}
	return min(min(size, usualBody)*decodedSpace, usualSpace/2)
}

func (b *body) release() {
	b.err = http.ErrBodyReadAfterClose // its spool may go to another request
	for _, release := range b.releases {
		release()
	}
	b.releases = nil
}

func (b *body) Read(p []byte) (n int, err error) {
	if b.err == nil && !b.received && b.space() > freeSpace {
		b.receive()
	}
	if b.err == nil {
		b.err = b.admit()
	}
	if b.err == nil {
		n, b.err = b.source.Read(p)
		b.read += int64(n)
	}
	return n, b.err
}

func (b *body) admit() error {
	first := !b.started
	b.started = true
	if !b.large && max(b.size, b.read) > usualBody {
		b.large = true
		return b.acquire(b.memory.large, 1)
	}
	if first && b.space() > freeSpace {
		return b.acquire(b.memory.usual, b.space())
	}
	return nil
}

func (b *body) acquire(limiter *bodyLimiter, space int64) error {
	// A whole upload is never turned away for waiting: sent again, it could be late.
	ctx := context.WithoutCancel(b.ctx)
	if !b.patient {
		// A client that leaves may not be noticed, so the wait needs an end of its own.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(b.ctx, waitTime)
		defer cancel()
	}
	release, err := limiter.acquire(ctx, ClientOf(ctx).Address, space)
	if err != nil {
		return errBusy
	}
	b.releases = append(b.releases, release)
	return nil
}
