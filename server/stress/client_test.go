//go:build unix

package stress

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

const (
	formType    = "multipart/form-data; boundary=B"
	formStart   = "--B\r\nContent-Disposition: form-data; name=file; filename=run.txt\r\n\r\n"
	formEnd     = "\r\n--B--\r\n"
	practice    = "/api/v1/tasks/sample/runs?phase=practice"
	credentials = `"email": "a@example.org", "password": "` + servertest.Password + `"`
	// forEver only keeps a broken test from hanging.
	forEver = 2 * time.Minute
)

var client = &http.Client{Timeout: forEver, Transport: &http.Transport{DisableKeepAlives: true}}

// An answer has status 0 if it was lost, which here is no reason to end a test.
type answer struct {
	status int
	body   []byte
}

func answerOf(response *http.Response, err error) answer {
	if err != nil {
		return answer{0, []byte(err.Error())}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{0, []byte(err.Error())}
	}
	return answer{response.StatusCode, body}
}

func (a answer) expect(t testing.TB, status int, words string) answer {
	t.Helper()
	if a.status != status || !bytes.Contains(a.body, []byte(words)) {
		t.Fatalf("got %d %.1000s, want %d with %q", a.status, a.body, status, words)
	}
	return a
}

func decode[T any](t testing.TB, a answer, status int) (value T) {
	t.Helper()
	check(t, json.Unmarshal(a.expect(t, status, "").body, &value))
	return value
}

func (p *process) send(token, method, path, contentType, body string) answer {
	request, err := http.NewRequest(method, p.url+path, strings.NewReader(body))
	if err != nil {
		return answerOf(nil, err)
	}
	request.Header.Set("Content-Type", contentType)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return answerOf(client.Do(request)) //nolint:bodyclose // answerOf closes it
}

func (p *process) get(token, path string) answer { return p.send(token, http.MethodGet, path, "", "") }

func (p *process) post(token, path, body string) answer {
	return p.send(token, http.MethodPost, path, "application/json", body)
}

func form(file string) string { return formStart + file + formEnd }

func (p *process) upload(token, path, file string) answer {
	return p.send(token, http.MethodPost, path, formType, form(file))
}

// newTeam returns the token of its one member.
func (p *process) newTeam() string {
	p.t.Helper()
	token := decode[contest.Token](
		p.t,
		p.post("", "/api/v1/auth/register", `{"name": "A", `+credentials+`}`),
		http.StatusCreated,
	).Token
	p.post(token, "/api/v1/teams", `{"name": "Team"}`).expect(p.t, http.StatusCreated, "")
	return token
}

// A line is a connection on which a test sends as little as it likes.
type line struct {
	net.Conn
	answers *bufio.Reader
	t       testing.TB
}

func (p *process) dial(text string) *line {
	p.t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(p.url, "http://"))
	check(p.t, err)
	p.t.Cleanup(func() { _ = conn.Close() })
	check(p.t, conn.SetDeadline(time.Now().Add(forEver)))
	return (&line{conn, bufio.NewReader(conn), p.t}).say(text)
}

// beginUpload returns once the server is waiting for the form.
func (p *process) beginUpload(token, file string) *line {
	p.t.Helper()
	l := p.dial(fmt.Sprintf("POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Type: %s\r\n"+
		"Content-Length: %d\r\nExpect: 100-continue\r\n\r\n", practice, token, formType, len(form(file))))
	l.answer().expect(p.t, http.StatusContinue, "")
	return l
}

func (l *line) say(text string) *line {
	l.t.Helper()
	_, err := io.WriteString(l, text)
	check(l.t, err)
	return l
}

func (l *line) answer() answer {
	return answerOf(http.ReadResponse(l.answers, nil)) //nolint:bodyclose // answerOf closes it
}
