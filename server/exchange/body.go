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

	waitTime  = time.Minute
	stallTime = 15 * time.Second
	bodyTime  = 3 * time.Minute
)

// Usual bodies share a number of bytes, and larger ones a number of places, so the one kind never waits for the other.
var usualRoom, largeRoom = newRoom(usualSpace), newRoom(2)

var errCrowded = contest.Errorf(contest.Unavailable, "The server is busy with other uploads, and nothing was stored. Try again in a moment.")

// A body is read only once there is room for it in memory. Until then it waits in the network.
type body struct {
	io.ReadCloser
	ctx        context.Context
	connection *http.ResponseController
	// size is negative if the client did not say it.
	size, read int64
	// space is the memory that it may take, while it is of a usual size.
	space    int64
	deadline time.Time
	large    bool
	leave    []func()
	err      error
}

// Meter bounds the memory and the time that a request's body may take. Call done when the request has been answered.
func Meter(w http.ResponseWriter, r *http.Request) (done func()) {
	if r.ContentLength == 0 {
		return func() {}
	}
	b := &body{ReadCloser: r.Body, ctx: r.Context(), connection: http.NewResponseController(w), size: r.ContentLength}
	if b.space = b.size; b.size < 0 {
		b.space = usualBody
	}
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data") {
		b.space = min(b.space*decodedSpace, usualSpace/2)
	}
	r.Body = b
	return func() {
		for _, leave := range b.leave {
			leave()
		}
	}
}

func (b *body) Read(p []byte) (n int, err error) {
	if b.err == nil {
		b.err = b.admit()
	}
	// After the end, a deadline would cancel the request that is being worked on.
	if b.err == nil {
		_ = b.connection.SetReadDeadline(time.Now().Add(min(stallTime, time.Until(b.deadline)))) // a broken connection fails the read
		n, b.err = b.ReadCloser.Read(p)
		b.read += int64(n)
	}
	return n, b.err
}

func (b *body) admit() (err error) {
	first := b.deadline.IsZero()
	if !b.large && max(b.size, b.read) > usualBody {
		b.large, err = true, b.enter(largeRoom, 1)
	} else if first && b.space > freeSpace {
		err = b.enter(usualRoom, b.space)
	}
	if first {
		b.deadline = time.Now().Add(bodyTime)
	}
	return err
}

func (b *body) enter(r *room, space int64) error {
	// A client that leaves is not noticed before its body is read, so the wait needs an end of its own.
	ctx, cancel := context.WithTimeout(b.ctx, waitTime)
	defer cancel()
	leave, err := r.enter(ctx, ClientOf(ctx).Address, space)
	if err != nil {
		return errCrowded
	}
	b.leave = append(b.leave, leave)
	return nil
}
