package httpx

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// receive takes an upload in, and returns what reads it as a handler would.
func receive(t *testing.T, body io.Reader) (whole bool, read func() (string, error), done func()) {
	t.Helper()
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", body)
	r.Header.Set("Content-Type", "multipart/form-data; boundary=B")
	whole, done = ReceiveUpload(w, r, testLimit)
	return whole, func() (string, error) {
		form, err := ReadRunForm(w, r, testLimit, false)
		if err != nil {
			return "", err
		}
		u, err := form.Upload()
		return string(u.File), err
	}, done
}

var largeFile = strings.Repeat("0123456789", usualBody/5)

func TestAWholeUploadWaitsForMemoryAsLongAsItTakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, read, firstDone := receive(t, strings.NewReader(formWith(largeFile)))
		if _, err := read(); err != nil {
			t.Fatal(err)
		}
		start := time.Now()
		whole, read, done := receive(t, io.MultiReader(strings.NewReader(formWith(largeFile))))
		defer done()
		if !whole || time.Since(start) > 0 {
			t.Errorf("whole is %v after %v, want true at once", whole, time.Since(start))
		}
		time.AfterFunc(time.Hour, firstDone)
		if file, err := read(); err != nil || file != largeFile || time.Since(start) != time.Hour {
			t.Errorf("read %d bytes after %v: %v", len(file), time.Since(start), err)
		}
	})
}

func TestAnUploadThatTheDiskDoesNotTakeIsStillRead(t *testing.T) {
	expectRead := func(t *testing.T) {
		t.Helper()
		whole, read, done := receive(t, strings.NewReader(formWith(largeFile)))
		defer done()
		if file, err := read(); whole || err != nil || file != largeFile {
			t.Errorf("whole is %v, and %d bytes were read: %v", whole, len(file), err)
		}
	}
	t.Run("no folder", func(t *testing.T) {
		t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
		expectRead(t)
	})
	t.Run("space for a part", func(t *testing.T) {
		release, ok := uploadMemory.disk.tryAcquire("", spoolSpace/2-2*spoolStep)
		if !ok {
			t.Fatal("an earlier upload kept its space")
		}
		defer release()
		expectRead(t)
	})
}

func TestAnUploadThatBreaksOffLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	half := strings.NewReader(formWith(largeFile)[:usualBody])
	whole, read, done := receive(t, io.MultiReader(half, iotest.ErrReader(io.ErrUnexpectedEOF)))
	_, err := read()
	done()
	if whole || state.Explain(err).Code != contest.Invalid {
		t.Errorf("whole is %v, and reading gave %v", whole, err)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 || len(uploadMemory.disk.shares) > 0 {
		t.Errorf("it left the files %v and the shares %v", left, uploadMemory.disk.shares)
	}
}

func TestAStreamThatFailsSendsNothing(t *testing.T) {
	failure := errors.New("the database went away")
	w := httptest.NewRecorder()
	err := SendStream(
		w,
		httptest.NewRequest(http.MethodGet, "/", nil),
		&contest.Stream{Write: func(zip io.Writer) error {
			_, _ = io.WriteString(zip, largeFile)
			return failure
		}},
	)
	if !errors.Is(err, failure) || w.Body.Len() > 0 || len(w.Header()) > 0 {
		t.Errorf("got %v, after %d bytes and the header %v", err, w.Body.Len(), w.Header())
	}
}
