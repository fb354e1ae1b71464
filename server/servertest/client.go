package servertest

import (
	"bytes"
	"encoding/json"
	"html"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
)

var client = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: 32},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

const loginCookie = "ddiboard_login"

// A Client sends its token to the API as a header, and to pages as the login cookie.
// It follows no redirect but the one that passes a form on after a new login.
type Client struct {
	Token string
	// Header is sent with every request.
	Header http.Header

	url        string
	t          testing.TB
	documented bool
}

// Do sends one request.
func (c *Client) Do(method, path, contentType string, body []byte) *Reply {
	c.t.Helper()
	request, err := http.NewRequest(method, c.url+path, bytes.NewReader(body))
	Check(c.t, err)
	maps.Copy(request.Header, c.Header.Clone())
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if c.Token != "" && strings.HasPrefix(path, "/api/") {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	} else if c.Token != "" {
		request.AddCookie(&http.Cookie{Name: loginCookie, Value: c.Token})
	}
	response, err := client.Do(request)
	Check(c.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	Check(c.t, err)
	if response.StatusCode == http.StatusTemporaryRedirect {
		for _, cookie := range response.Cookies() {
			if cookie.Name == loginCookie {
				c.Token = cookie.Value
			}
		}
		return c.Do(method, response.Header.Get("Location"), contentType, body)
	}
	reply := &Reply{
		Status: response.StatusCode, Header: response.Header, Body: answer,
		request: method + " " + path, path: path, client: c, t: c.t,
	}
	if c.documented {
		reply.checkDocumented(method)
	}
	return reply
}

// Get fetches a path.
func (c *Client) Get(path string) *Reply {
	c.t.Helper()
	return c.Do(http.MethodGet, path, "", nil)
}

// Post sends JSON.
func (c *Client) Post(path, body string) *Reply {
	c.t.Helper()
	return c.Do(http.MethodPost, path, "application/json", []byte(body))
}

// Put is Post by that method.
func (c *Client) Put(path, body string) *Reply {
	c.t.Helper()
	return c.Do(http.MethodPut, path, "application/json", []byte(body))
}

// Delete sends no body.
func (c *Client) Delete(path string) *Reply {
	c.t.Helper()
	return c.Do(http.MethodDelete, path, "", nil)
}

// Submit sends a form, given as names and values in turn.
func (c *Client) Submit(path string, fields ...string) *Reply {
	c.t.Helper()
	form := url.Values{}
	for field := range slices.Chunk(fields, 2) {
		form.Add(field[0], field[1])
	}
	return c.Do(http.MethodPost, path, "application/x-www-form-urlencoded", []byte(form.Encode()))
}

// A File is a file in a form.
type File struct {
	Field, Name string
	Content     []byte
}

// SubmitFiles is Submit for a form with files.
func (c *Client) SubmitFiles(path string, files []File, fields ...string) *Reply {
	c.t.Helper()
	return c.SendFiles(http.MethodPost, path, files, fields...)
}

// SendFiles is SubmitFiles by any method.
func (c *Client) SendFiles(method, path string, files []File, fields ...string) *Reply {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for field := range slices.Chunk(fields, 2) {
		Check(c.t, form.WriteField(field[0], field[1]))
	}
	for _, file := range files {
		part, err := form.CreateFormFile(file.Field, file.Name)
		Check(c.t, err)
		_, err = part.Write(file.Content)
		Check(c.t, err)
	}
	Check(c.t, form.Close())
	return c.Do(method, path, form.FormDataContentType(), body.Bytes())
}

// Upload sends a run through the API.
func (c *Client) Upload(task string, run []byte, fields ...string) *Reply {
	c.t.Helper()
	return c.SubmitFiles("/api/v1/tasks/"+task+"/runs", []File{{"file", "run.txt", run}}, fields...)
}

// Run is Upload for a run that must be stored.
func (c *Client) Run(task string, run []byte, fields ...string) contest.Receipt {
	c.t.Helper()
	return Decode[contest.Receipt](c.Upload(task, run, fields...).Expect(http.StatusCreated))
}

// Board fetches a leaderboard through the API. The query may be empty.
func (c *Client) Board(task, query string) contest.Leaderboard {
	c.t.Helper()
	return Decode[contest.Leaderboard](c.Get("/api/v1/tasks/" + task + "/leaderboard?" + query).Expect(http.StatusOK))
}

// A Reply is a whole answer.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	request, path string
	client        *Client
	t             testing.TB
}

// Text is the body as a reader sees it: a page's escapes are undone.
func (r *Reply) Text() string {
	if strings.HasPrefix(r.Header.Get("Content-Type"), "text/html") {
		return html.UnescapeString(string(r.Body))
	}
	return string(r.Body)
}

// gist is the part of the body that is worth printing.
func (r *Reply) gist() string {
	text := r.Text()
	return text[max(strings.Index(text, "<main"), 0):]
}

// Expect ends the test unless the reply has this status.
func (r *Reply) Expect(status int) *Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: status %d, want %d\n%.2000s", r.request, r.Status, status, r.gist())
	}
	return r
}

// Has fails the test unless the body holds all the texts.
func (r *Reply) Has(texts ...string) *Reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Text(), text) {
			r.t.Errorf("%s lacks %q:\n%.3000s", r.request, text, r.gist())
		}
	}
	return r
}

// Lacks fails the test if the body holds any of the texts.
func (r *Reply) Lacks(texts ...string) *Reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Text(), text) {
			r.t.Errorf("%s holds %q", r.request, text)
		}
	}
	return r
}

// Decode reads a JSON reply.
func Decode[T any](r *Reply) (value T) {
	r.t.Helper()
	Check(r.t, json.Unmarshal(r.Body, &value))
	return value
}
