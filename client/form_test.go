package client

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/ddiboard/ddiboard/server/api/wire"
)

func applyWith(t *testing.T, handler http.HandlerFunc, write func(io.Writer) error) error {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	files := []FormFile{{Field: "train", Name: "train.zip", Write: write}}
	_, err := New(Server(server.URL)).ApplyTask(t.Context(), "", []byte("slug: a"), files, wire.ApplyOptions{}, false)
	return err
}

func TestAFileThatCannotBeReadLeavesTheFormUnfinished(t *testing.T) {
	unreadable := errors.New("the disk has failed")
	parsed := make(chan error, 1)
	handler := func(_ http.ResponseWriter, r *http.Request) { parsed <- r.ParseMultipartForm(1 << 20) }
	err := applyWith(t, handler, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 100_000))
		return unreadable
	})
	if !errors.Is(err, unreadable) || errors.Is(err, ErrNoAnswer) {
		t.Errorf("got %v, want the file's own error", err)
	}
	if <-parsed == nil {
		t.Error("the server took a part of the file for all of it")
	}
}

func TestARefusalEndsAnUploadEarly(t *testing.T) {
	refuse := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", wire.ProblemType)
		w.WriteHeader(http.StatusForbidden)
		_, _ = io.WriteString(w, `{"detail": "Only organizers may do this."}`)
	}
	err := applyWith(t, refuse, func(w io.Writer) (err error) {
		for endless := make([]byte, 1<<10); err == nil; {
			_, err = w.Write(endless)
		}
		return err
	})
	if problem, ok := errors.AsType[*wire.Problem](err); !ok || problem.Status != http.StatusForbidden {
		t.Errorf("got %v, want the refusal", err)
	}
}
