package server_test

import (
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
)

func TestACorpusArrivesOnceItsHostRecovers(t *testing.T) {
	t.Parallel()
	files := http.FileServer(http.Dir(corpustest.Archives(t).Dir))
	var requests atomic.Int32
	var notBefore atomic.Pointer[time.Time]
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) != corpustest.Archive2011 {
			http.NotFound(w, r)
			return
		}
		if end := notBefore.Load(); end != nil && time.Now().Before(*end) {
			t.Error("the server asked again before Retry-After")
		}
		switch requests.Add(1) {
		case 1:
			notBefore.Store(new(time.Now().Add(2 * time.Second)))
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusTooManyRequests)
		case 2:
			w.WriteHeader(http.StatusBadGateway)
		default:
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(host.Close)
	s := servertest.Start(t, store.Location{DataDir: t.TempDir()}, func(config *server.Config) {
		config.Archives.Download = true
		config.Archives.BaseURL = host.URL
	})
	servertest.Eventually(t, "the task has its corpus", func() bool {
		return s.Visitor().Get("/tasks/ddi2011/splits/test/example-run").Status == http.StatusOK
	})
	if n := requests.Load(); n != 3 {
		t.Errorf("the archive was asked for %d times", n)
	}
}
