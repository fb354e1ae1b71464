package httpx

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
)

func requestWith(header map[string]string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	for name, value := range header {
		r.Header.Set(name, value)
	}
	return r
}

func TestAFileIsResumedOnlyWhileItIsTheSame(t *testing.T) {
	file := &contest.File{Name: "run.html", ContentType: "application/octet-stream", Data: []byte("0123456789")}
	tag := etagOf(file.Data)
	for _, c := range []struct {
		header map[string]string
		status int
		body   string
	}{
		{nil, 200, "0123456789"},
		{map[string]string{"If-None-Match": tag}, 304, ""},
		{map[string]string{"If-None-Match": `"other", W/` + tag}, 304, ""}, // a proxy that compresses weakens the tag
		{map[string]string{"If-None-Match": `"other"`}, 200, "0123456789"},
		{map[string]string{"Range": "bytes=7-", "If-Range": tag}, 206, "789"},
		{map[string]string{"Range": "bytes=7-", "If-Range": `"other"`}, 200, "0123456789"},
	} {
		w := httptest.NewRecorder()
		SendFile(w, requestWith(c.header), file)
		if w.Code != c.status || w.Body.String() != c.body {
			t.Errorf("%v gives %d %q, want %d %q", c.header, w.Code, w.Body, c.status, c.body)
		}
		if got := w.Header().Get("Content-Type"); c.body != "" && got != file.ContentType {
			t.Errorf("%v gives the type %s", c.header, got)
		}
	}
}

func TestAStreamIsAlwaysSentWhole(t *testing.T) {
	stream := &contest.Stream{Name: "kit.zip", Write: func(zip io.Writer) error {
		_, err := io.WriteString(zip, "0123456789")
		return err
	}}
	w := httptest.NewRecorder()
	err := SendStream(w, requestWith(map[string]string{"Range": "bytes=7-"}), stream)
	if err != nil || w.Code != 200 || w.Body.String() != "0123456789" || w.Header().Get("Content-Length") != "10" {
		t.Errorf("got %d %q with %v: %v", w.Code, w.Body, w.Header(), err)
	}
}
