package httpx

import (
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	// AnswerTime is how long a client has to read an answer of a usual size.
	AnswerTime = 5 * time.Minute
	// Up to freeAnswer, an answer takes about as much memory as its connection.
	freeAnswer = 64 << 10

	// What is left of a refused body is read and dropped, within these bounds.
	drainBytes = 1 << 30
	drainTime  = 30 * time.Second
	// drainedByServer is the length up to which net/http does that by itself.
	drainedByServer = 256 << 10
)

// An Answer holds what a handler writes, so that the handler can end, and free what others wait for,
// however slowly its client reads. What the disk does not take goes straight to the client.
type Answer struct {
	w       http.ResponseWriter
	request *watchedBody
	length  int64

	start   []byte
	rest    spool
	sending bool
}

// A watchedBody knows whether more of it can come.
type watchedBody struct {
	io.ReadCloser
	ended bool
}

func (b *watchedBody) Read(p []byte) (n int, err error) {
	n, err = b.ReadCloser.Read(p)
	b.ended = err != nil
	return n, err
}

// HoldAnswer begins the answer to a request whose body nothing has read. Call Send when the handler has ended.
func HoldAnswer(w http.ResponseWriter, r *http.Request) *Answer {
	// The time for reading the answer must not run while the body comes, or waits for its turn.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{})
	request := &watchedBody{ReadCloser: r.Body, ended: r.ContentLength == 0}
	r.Body = request
	rest := spool{address: ClientOf(r.Context()).Address, disk: otherMemory.disk}
	return &Answer{w: w, request: request, length: r.ContentLength, rest: rest}
}

func (a *Answer) Write(p []byte) (n int, err error) {
	if a.sending {
		return a.w.Write(p)
	}
	if a.rest.size == 0 && len(a.start)+len(p) <= freeAnswer {
		a.start = append(a.start, p...)
		return len(p), nil
	}
	if _, err := a.rest.Write(p); err != nil {
		return len(p), a.sendHeld()
	}
	return len(p), nil
}

// Send gives the client its answer.
func (a *Answer) Send() {
	if !a.sending && a.sendHeld() != nil {
		return // the client has gone
	}
	worthDraining := a.length < 0 || a.length > drainedByServer && a.length <= drainBytes
	if worthDraining && !a.request.ended {
		a.drain()
	}
}

func (a *Answer) sendHeld() error {
	a.sending = true
	defer a.rest.discard()
	allowed := AnswerTime
	if length, _ := strconv.ParseInt(a.w.Header().Get("Content-Length"), 10, 64); length > slowBody {
		allowed = time.Hour
	}
	_ = http.NewResponseController(a.w).SetWriteDeadline(time.Now().Add(allowed))
	if _, err := a.w.Write(a.start); err != nil {
		return err
	}
	if a.rest.size == 0 && a.rest.err == nil {
		return nil
	}
	_, err := io.Copy(a.w, a.rest.contents())
	return err
}

// drain is for a client that reads only when it has sent everything: closing on its unread
// bytes would reset the connection, and lose the answer. Any other client has the answer at once.
func (a *Answer) drain() {
	connection := http.NewResponseController(a.w)
	if connection.Flush() != nil {
		return
	}
	rest := &timedReader{body: a.request, connection: connection, left: drainTime, fixed: true}
	_, _ = io.CopyN(io.Discard, rest, drainBytes) // however it ends, the client has been answered
}
