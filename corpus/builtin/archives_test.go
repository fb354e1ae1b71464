package builtin_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

type recordedProgress struct{ bytes.Buffer }

func (*recordedProgress) Close() error { return nil }

func TestAMissingArchiveIsFetchedOnce(t *testing.T) {
	files := http.FileServer(http.Dir(corpustest.Archives(t).Dir))
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	var progress recordedProgress
	var shown string
	archives := builtin.Archives{Dir: filepath.Join(t.TempDir(), "new"), BaseURL: server.URL}
	archives.Progress = func(_, credit string, _ int64) io.WriteCloser {
		shown = credit
		return &progress
	}
	task := corpustest.Must(builtin.Find("ddi2013"))
	_, err := task.LoadSplit(t.Context(), archives, corpus.Test)
	if !errors.Is(err, builtin.ErrNoArchive) || requests.Load() != 0 {
		t.Fatalf("without Download: %v, after %d requests", err, requests.Load())
	}
	archives.Download = true
	for range 2 {
		split := corpustest.Must(task.LoadSplit(t.Context(), archives, corpus.Test))
		if len(split.PairLabels()) != 5716 {
			t.Errorf("got %d pairs", len(split.PairLabels()))
		}
	}
	if requests.Load() != 1 || len(corpustest.Must(os.ReadDir(archives.Dir))) != 1 {
		t.Errorf("%d requests left %v", requests.Load(), corpustest.Must(os.ReadDir(archives.Dir)))
	}
	want := corpustest.Must(os.ReadFile(filepath.Join(corpustest.Archives(t).Dir, corpustest.Archive2013)))
	if !strings.Contains(shown, "CC BY-NC 4.0") || !bytes.Equal(progress.Bytes(), want) {
		t.Errorf("progress saw %d bytes, and the credit %q", progress.Len(), shown)
	}
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"404":     http.NotFound,
		"SHA-256": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "a sign-in page") },
		"EOF":     func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "1000") },
	} {
		server := httptest.NewServer(handler)
		archives := builtin.Archives{Dir: t.TempDir(), Download: true, BaseURL: server.URL}
		_, err := corpustest.Must(builtin.Find("ddi2011")).Load(t.Context(), archives)
		server.Close()
		if !errors.Is(err, builtin.ErrNoArchive) || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), "--corpora") {
			t.Errorf("want an error about %s, got %v", want, err)
		}
		if left := corpustest.Must(os.ReadDir(archives.Dir)); len(left) > 0 {
			t.Errorf("%s left %v", want, left)
		}
	}
}

func TestAnotherFileUnderAnArchivesNameIsRefused(t *testing.T) {
	dir := t.TempDir()
	other := corpustest.LabelledZip(corpustest.SampleTasks()[0], format.XML, builtin.Sample().Test)
	if err := os.WriteFile(filepath.Join(dir, corpustest.Archive2013), other, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := corpustest.Must(builtin.Find("ddi2013")).Load(t.Context(), builtin.Archives{Dir: dir})
	if err == nil || !strings.Contains(err.Error(), "is not the authors' file") {
		t.Errorf("got %v", err)
	}
}
