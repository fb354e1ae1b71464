// Package hubtest is a Hugging Face hub on loopback, for tests.
package hubtest

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Commit is that of the hub's one model.
const Commit = "0123456789abcdef0123456789abcdef01234567"

// A Request is one that the hub or its storage got.
type Request struct {
	Method, File, Range, Authorization string
	ToStorage                          bool
}

// A Hub serves one model. As the real one does, it redirects to another server for weights.
type Hub struct {
	URL string
	// Cache is the folder that HF_HOME leads to.
	Cache string

	name, folder, storageURL string

	mutex     sync.Mutex
	requests  []Request
	intercept func(http.ResponseWriter, Request) (answered bool)
}

// Start serves the folder's files as the named model. It points the hub's variables at itself and an empty cache.
func Start(t *testing.T, name, folder string) *Hub {
	t.Helper()
	h := &Hub{name: name, folder: folder}
	storage := httptest.NewServer(http.HandlerFunc(h.serveStorage))
	t.Cleanup(storage.Close)
	server := httptest.NewServer(http.HandlerFunc(h.serveHub))
	t.Cleanup(server.Close)
	home := t.TempDir()
	h.URL, h.storageURL, h.Cache = server.URL, storage.URL, filepath.Join(home, "hub")

	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "HF_") || strings.HasPrefix(name, "HUGGING") || name == "TRANSFORMERS_OFFLINE" {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	t.Setenv("HF_HOME", home)
	t.Setenv("HF_ENDPOINT", server.URL)
	return h
}

// Requests returns those since the last call.
func (h *Hub) Requests() []Request {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

// Intercept lets a test answer requests in the hub's place.
func (h *Hub) Intercept(answer func(http.ResponseWriter, Request) (answered bool)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.intercept = answer
}

func (h *Hub) record(w http.ResponseWriter, r *http.Request, toStorage bool) (file string, answered bool) {
	request := Request{
		Method: r.Method, File: filepath.Base(r.URL.Path), ToStorage: toStorage,
		Range: r.Header.Get("Range"), Authorization: r.Header.Get("Authorization"),
	}
	h.mutex.Lock()
	h.requests = append(h.requests, request)
	intercept := h.intercept
	h.mutex.Unlock()
	return request.File, intercept != nil && intercept(w, request)
}

func (h *Hub) serveHub(w http.ResponseWriter, r *http.Request) {
	file, answered := h.record(w, r, false)
	if answered {
		return
	}
	if !strings.HasPrefix(r.URL.Path, "/"+h.name+"/resolve/") {
		w.Header().Set("X-Error-Code", "RepoNotFound")
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	w.Header().Set("X-Repo-Commit", Commit)
	content, err := os.ReadFile(filepath.Join(h.folder, file))
	switch {
	case err != nil:
		w.Header().Set("X-Error-Code", "EntryNotFound")
		w.WriteHeader(http.StatusNotFound)
	case slices.Contains([]string{".safetensors", ".bin"}, filepath.Ext(file)):
		w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
		w.Header().Set("X-Linked-Size", fmt.Sprint(len(content)))
		http.Redirect(w, r, h.storageURL+"/"+file, http.StatusFound)
	default:
		w.Header().Set("Etag", fmt.Sprintf(`"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))))
		http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(content))
	}
}

func (h *Hub) serveStorage(w http.ResponseWriter, r *http.Request) {
	if file, answered := h.record(w, r, true); !answered {
		http.ServeFile(w, r, filepath.Join(h.folder, file))
	}
}
