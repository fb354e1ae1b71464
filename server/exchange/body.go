package exchange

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

// memory is where bodies are held. Usual ones share a number of bytes, and
// larger ones a number of places, so the one kind never waits for the other.
type memory struct {
	usual, large *room
}

func newMemory() memory { return memory{usual: newRoom(usualSpace), large: newRoom(2)} }

// Uploads have memory of their own, so nothing that a visitor sends is ahead of them.
var uploadMemory, otherMemory = newMemory(), newMemory()

var errCrowded = contest.Errorf(contest.Unavailable,
	"The server is busy with other uploads, and nothing was stored. Try again in a moment.")

// A body is read only once there is room for it in memory. Until then it waits in the network, or in a spool.
type body struct {
	io.Closer
	source io.Reader
	ctx    context.Context
	memory memory
	// size is negative if the client did not say it.
	size, read int64
	// space is the memory that it may take, while it is of a usual size.
	space int64
	// whole says that all of it is on this server.
	whole          bool
	started, large bool
	leave          []func()
	err            error
}

// Meter bounds the memory and the time that a request's body may take. Call done when the request has been answered.
func Meter(w http.ResponseWriter, r *http.Request) (done func()) {
	if r.ContentLength == 0 {
		return func() {}
	}
	return replaceBody(r, newTimedReader(w, r), otherMemory).release
}

// replaceBody makes a request's body come from source, once it is admitted to m.
func replaceBody(r *http.Request, source io.Reader, m memory) *body {
	b := &body{Closer: r.Body, source: source, ctx: r.Context(), memory: m, size: r.ContentLength, space: r.ContentLength}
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
	for _, leave := range b.leave {
		leave()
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
		return b.enter(b.memory.large, 1)
	}
	if first && b.space > freeSpace {
		return b.enter(b.memory.usual, b.space)
	}
	return nil
}

func (b *body) enter(r *room, space int64) error {
	// A whole upload is never turned away for waiting: sent again, it could be late.
	ctx := context.WithoutCancel(b.ctx)
	if !b.whole {
		// A client that leaves is not noticed before its body is read, so the wait needs an end of its own.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(b.ctx, waitTime)
		defer cancel()
	}
	leave, err := r.enter(ctx, ClientOf(ctx).Address, space)
	if err != nil {
		return errCrowded
	}
	b.leave = append(b.leave, leave)
	return nil
}
