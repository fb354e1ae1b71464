package httpx

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A connection is a recorder whose writes fail past their deadline.
type connection struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (c *connection) SetWriteDeadline(deadline time.Time) error {
	c.deadline = deadline
	return nil
}

func (c *connection) Write(p []byte) (int, error) {
	if !c.deadline.IsZero() && time.Now().After(c.deadline) {
		return 0, http.ErrHandlerTimeout
	}
	return c.ResponseRecorder.Write(p)
}

func TestTheTimeForAnAnswerStartsWhenItIsReady(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &connection{httptest.NewRecorder(), time.Now().Add(AnswerTime)}
		answer := HoldAnswer(w, httptest.NewRequest(http.MethodPost, "/", strings.NewReader("run")))
		time.Sleep(time.Hour)
		_, _ = io.WriteString(answer, "stored")
		answer.Send()
		if w.Body.String() != "stored" || time.Until(w.deadline) != AnswerTime {
			t.Errorf("the client got %q, and %v to read it", w.Body, time.Until(w.deadline))
		}
	})
}

func TestAnAnswerIsHeldOrElseSentWhole(t *testing.T) {
	for _, hasDisk := range []bool{true, false} {
		if !hasDisk {
			t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
		}
		w := httptest.NewRecorder()
		answer := HoldAnswer(w, httptest.NewRequest(http.MethodGet, "/", nil))
		for _, piece := range []string{"start", largeFile, "end"} {
			_, _ = io.WriteString(answer, piece)
		}
		held := w.Body.Len() == 0
		answer.Send()
		if held != hasDisk || w.Body.String() != "start"+largeFile+"end" || len(otherMemory.disk.shares) > 0 {
			t.Errorf("with a disk: %v, held: %v, sent: %d bytes", hasDisk, held, w.Body.Len())
		}
	}
}

// An endless body counts what is read of it.
type endless struct{ read int64 }

func (e *endless) Read(p []byte) (int, error) {
	e.read += int64(len(p))
	return len(p), nil
}

func TestDrainingIsBounded(t *testing.T) {
	for length, want := range map[int64]int64{-1: drainBytes, drainBytes + 1: 0} {
		body := &endless{}
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", body)
		r.ContentLength = length
		HoldAnswer(w, r).Send()
		if body.read != want {
			t.Errorf("of a body of %d bytes, %d were read", length, body.read)
		}
	}
}

func TestSlowSendersHoldUpNoForm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, contentType := range []string{"multipart/form-data; boundary=B", "application/json"} {
			for _, length := range []int64{usualBody / 2, 2 * usualBody, -1} {
				body, sender := io.Pipe()
				defer sender.Close()
				w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", body)
				r.ContentLength = length
				r.Header.Set("Content-Type", contentType)
				go func() {
					defer LimitBody(w, r)()
					AllowBody(w, r, testLimit)
					_, _ = io.Copy(io.Discard, r.Body)
				}()
				_, _ = io.WriteString(sender, "-")
			}
		}
		for _, size := range []int{usualBody / 2, 2 * usualBody} {
			_, done, err := send(formWith(strings.Repeat("x", size)), true, testLimit)
			if done(); err != nil {
				t.Errorf("a form of %d bytes got %v", size, err)
			}
		}
	})
}
