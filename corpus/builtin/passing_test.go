package builtin_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func failedDownload(t *testing.T, handler http.HandlerFunc) error {
	server := httptest.NewServer(handler)
	defer server.Close()
	archives := builtin.Archives{Dir: t.TempDir(), Download: true, BaseURL: server.URL}
	_, err := corpustest.Must(builtin.Find("ddi2011")).Load(t.Context(), archives)
	if !errors.Is(err, builtin.ErrNoArchive) {
		t.Fatalf("got %v", err)
	}
	return err
}

func answering(status int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
	}
}

func TestWhichFailedDownloadsAreWorthAnotherTry(t *testing.T) {
	const day = 24 * time.Hour
	inAWeek := time.Now().Add(7 * day).UTC().Format(http.TimeFormat)
	cutShort := func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") }
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		wait    time.Duration
		passing bool
	}{
		"too many requests":  {answering(429, ""), 0, true},
		"with seconds":       {answering(429, "120"), 2 * time.Minute, true},
		"with a far date":    {answering(503, inAWeek), day, true},
		"with a past date":   {answering(503, "Sun, 06 Nov 1994 08:49:37 GMT"), 0, true},
		"with nonsense":      {answering(502, "-5"), 0, true},
		"a limit as a 403":   {answering(403, "60"), time.Minute, true},
		"a fault":            {answering(500, ""), 0, true},
		"no answer":          {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 0, true},
		"half an answer":     {cutShort, 0, true},
		"gone":               {answering(404, ""), 0, false},
		"forbidden":          {answering(403, ""), 0, false},
		"not the right file": {answering(200, ""), 0, false},
	} {
		err := failedDownload(t, c.handler)
		if wait, passing := builtin.RetryAfter(err); wait != c.wait || passing != c.passing {
			t.Errorf("%s: got %s, %t for %v", name, wait, passing, err)
		}
	}
}

func TestOfSeveralFailedDownloadsTheLongestWaitCounts(t *testing.T) {
	var all []error
	for _, handler := range []http.HandlerFunc{answering(404, ""), answering(429, "5"), answering(503, "60")} {
		all = append(all, failedDownload(t, handler))
	}
	if wait, passing := builtin.RetryAfter(errors.Join(all...)); wait != time.Minute || !passing {
		t.Errorf("got %s, %t", wait, passing)
	}
}
