package httpx

import (
	"io"
	"net/http"
	"time"
)

const (
	stallTime = 15 * time.Second
	// bodyTime is for the first slowBody bytes, and as much again for each such length after them.
	bodyTime = 3 * time.Minute
	slowBody = 32 << 20
)

// A timedReader reads a body from the network, and fails if it stalls or takes too long.
// Only the time spent waiting for the client counts.
type timedReader struct {
	body       io.Reader
	connection *http.ResponseController
	left       time.Duration
	read       int64
	err        error
	// fixed says that a long body earns no more time.
	fixed bool
}

func newTimedReader(w http.ResponseWriter, r *http.Request) *timedReader {
	return &timedReader{body: r.Body, connection: http.NewResponseController(w), left: bodyTime}
}

func (t *timedReader) Read(p []byte) (n int, err error) {
	// After the end, a deadline would cancel the request that is being worked on.
	if t.err != nil {
		return 0, t.err
	}
	start := time.Now()
	_ = t.connection.SetReadDeadline(start.Add(min(stallTime, t.left))) // a broken connection fails the read
	n, t.err = t.body.Read(p)
	t.left -= time.Since(start)
	if t.read += int64(n); t.read > slowBody && !t.fixed {
		t.left += time.Duration(n) * (bodyTime / slowBody)
	}
	return n, t.err
}
