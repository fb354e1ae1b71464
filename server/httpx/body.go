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

// memoryLimits bound the bodies in memory: usual ones by their bytes, and
// larger ones by their number, so the one kind never waits for the other.
type memoryLimits struct {
	usual, large *bodyLimiter
}

func newMemoryLimits() memoryLimits {
	return memoryLimits{usual: newBodyLimiter(usualSpace), large: newBodyLimiter(2)}
}

// Uploads have memory of their own, so nothing that a visitor sends is ahead of them.
var uploadMemory, otherMemory = newMemoryLimits(), newMemoryLimits()

var errBusy = contest.Errorf(contest.Unavailable,
	"The server is busy with other uploads, and nothing was stored. Try again in a moment.")

// A body is read only once there is memory for it. Until then it waits in the network, or in a temporary file.
type body struct {
	io.Closer
	source io.Reader
	ctx    context.Context
	memory memoryLimits
	// size is negative if the client did not say it.
	size, read int64
	// space is the memory that it may take, while it is of a usual size.
	space int64
	// whole says that all of it is on this server.
	whole          bool
	started, large bool
	releases       []func()
	err            error
}

// LimitBody bounds the memory and the time that a request's body may take.
// Call done when the request has been answered.
func LimitBody(w http.ResponseWriter, r *http.Request) (done func()) {
	if r.ContentLength == 0 {
		return func() {}
	}
	return replaceBody(r, newTimedReader(w, r), otherMemory).release
}

// replaceBody makes a request's body come from source, once it is admitted to m.
func replaceBody(r *http.Request, source io.Reader, m memoryLimits) *body {
	b := &body{
		Closer: r.Body, source: source, ctx: r.Context(), memory: m,
		size: r.ContentLength, space: r.ContentLength,
	}
	if b.size < 0 {
		b.space = usualBody
	}
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data") {
		b.space = min(b.space*decodedSpace, usualSpace/2)
	}
	r.Body = b
	return b
}

func (b *body) release() {
	for _, release := range b.releases {
		release()
	}
}

func (b *body) Read(p []byte) (n int, err error) {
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
	if first && b.space > freeSpace {
		return b.acquire(b.memory.usual, b.space)
	}
	return nil
}

func (b *body) acquire(limiter *bodyLimiter, space int64) error {
	// A whole upload is never turned away for waiting: sent again, it could be late.
	ctx := context.WithoutCancel(b.ctx)
	if !b.whole {
		// A client that leaves is not noticed before its body is read, so the wait needs an end of its own.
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
