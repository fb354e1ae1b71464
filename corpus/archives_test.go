package corpus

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
)

type recordedProgress struct{ bytes.Buffer }

func (*recordedProgress) Close() error { return nil }

func TestAMissingArchiveIsFetchedOnce(t *testing.T) {
	files := http.FileServer(http.Dir(realArchives(t).Dir))
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	var progress recordedProgress
	var shown string
	archives := Archives{Dir: filepath.Join(t.TempDir(), "new"), BaseURL: server.URL}
	archives.Progress = func(_, credit string, _ int64) io.WriteCloser {
		shown = credit
		return &progress
	}
	builtin := must(FindBuiltin("ddi2013"))
	if _, err := builtin.LoadSplit(t.Context(), archives, Test); !errors.Is(err, ErrNoArchive) || requests.Load() != 0 {
		t.Fatalf("without Download: %v, after %d requests", err, requests.Load())
	}
	archives.Download = true
	for range 2 {
		if split := must(builtin.LoadSplit(t.Context(), archives, Test)); len(split.Labels) != 5716 {
			t.Errorf("got %d pairs", len(split.Labels))
		}
	}
	if requests.Load() != 1 || len(must(os.ReadDir(archives.Dir))) != 1 {
		t.Errorf("%d requests left %v", requests.Load(), must(os.ReadDir(archives.Dir)))
	}
	if !strings.Contains(shown, "CC BY-NC 4.0") || verify(archive2013, progress.Bytes()) != nil {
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
		archives := Archives{Dir: t.TempDir(), Download: true, BaseURL: server.URL}
		_, err := must(FindBuiltin("ddi2011")).Load(t.Context(), archives)
		server.Close()
		if !errors.Is(err, ErrNoArchive) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--corpora") {
			t.Errorf("want an error about %s, got %v", want, err)
		}
		if left := must(os.ReadDir(archives.Dir)); len(left) > 0 {
			t.Errorf("%s left %v", want, left)
		}
	}
}

func TestAnotherFileUnderAnArchivesNameIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, archive2013), zipOf(File{"a.xml", nil}), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := must(FindBuiltin("ddi2013")).Load(t.Context(), Archives{Dir: dir})
	if err == nil || !strings.Contains(err.Error(), "is not the authors' file") {
		t.Errorf("got %v", err)
	}
}
