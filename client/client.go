// Package client calls a server's JSON API for a team or an organizer. It knows nothing of
// flags, files or terminals. A refusal comes back as an *wire.Problem.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/api/wire"
)

const (
	maxAnswer = 512 << 20
	// patience is for a whole call, and lets the largest run through a slow line.
	patience = 2 * time.Hour
	// answerPatience starts when all of a request has been sent. The largest runs wait for each other.
	answerPatience = 10 * time.Minute
)

var (
	// ErrPlainHTTP means that nothing was sent, since a secret would have crossed the network unencrypted.
	ErrPlainHTTP = errors.New("plain http would show your password or token to the network")
	// ErrNoAnswer means that the API gave no whole answer. The request may still have taken effect.
	ErrNoAnswer = errors.New("no answer from ddiboard")
)

// A Client calls one server. It follows no redirect, so its token reaches no other.
type Client struct {
	Server Server
	// Token is empty for a visitor.
	Token string
	// AllowHTTP lets a password or a token go to another machine unencrypted.
	AllowHTTP bool
	// Progress, if set, is given each file as it arrives. A size of -1 is unknown.
	Progress func(size int64) io.WriteCloser

	http *http.Client
}

// New returns a client with no token.
func New(server Server) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = answerPatience
	return &Client{Server: server, http: &http.Client{
		Transport: transport, Timeout: patience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// CheckPrivate refuses a server to which no secret should be sent.
func (c *Client) CheckPrivate() error {
	if c.AllowHTTP || c.Server.private() {
		return nil
	}
	return fmt.Errorf("%s: %w", c.Server, ErrPlainHTTP)
}

type request struct {
	method, path string
	query        url.Values
	contentType  string
	// body is sent one piece after the other.
	body [][]byte
	// stream, in its place, is a body of unknown length that can be sent only once.
	stream io.ReadCloser
}

func (r request) length() (length int64) {
	for _, piece := range r.body {
		length += int64(len(piece))
	}
	return length
}

func (r request) openBody() (io.ReadCloser, error) {
	pieces := net.Buffers(slices.Clone(r.body))
	return io.NopCloser(&pieces), nil
}

// send returns only a successful answer, whose body the caller closes.
func (c *Client) send(ctx context.Context, r request) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, string(c.Server)+wire.Prefix+r.path, nil)
	if err != nil {
		return nil, err
	}
	if req.ContentLength = r.length(); req.ContentLength > 0 {
		req.GetBody = r.openBody
		req.Body, _ = r.openBody()
	}
	if r.stream != nil {
		req.Body, req.ContentLength = r.stream, -1
	}
	if req.ContentLength > runfile.LeastBytes || r.stream != nil {
		// A server that would not take it says so before it is sent.
		req.Header.Set("Expect", "100-continue")
	}
	req.URL.RawQuery = r.query.Encode()
	if r.contentType != "" {
		req.Header.Set("Content-Type", r.contentType)
	}
	if c.Token != "" {
		if err := c.CheckPrivate(); err != nil {
			return nil, err
		}
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	answer, err := c.http.Do(req)
	if err != nil {
		return nil, c.noAnswer(errors.Unwrap(err)) // without the url.Error, which repeats the address
	}
	if answer.StatusCode < http.StatusMultipleChoices {
		return answer, nil
	}
	defer answer.Body.Close()
	if target, err := answer.Location(); err == nil {
		return nil, fmt.Errorf(
			"%s redirects to %s://%s, and redirects are not followed; if that is the server, use its address",
			c.Server, target.Scheme, target.Host)
	}
	var problem wire.Problem
	if mediaType(answer) != "application/problem+json" || decode(answer, &problem) != nil || problem.Detail == "" {
		return nil, c.foreign(answer)
	}
	problem.Status = answer.StatusCode
	return nil, &problem
}

func (c *Client) noAnswer(cause error) error {
	return fmt.Errorf("%w at %s: %w", ErrNoAnswer, c.Server, cause)
}

// foreign describes an answer that is not the API's. Its body is a page for browsers, and is left out.
func (c *Client) foreign(answer *http.Response) error {
	return c.noAnswer(fmt.Errorf(
		"got %d %s (%s), as from a proxy or another site; check the address, or try again later",
		answer.StatusCode, http.StatusText(answer.StatusCode), mediaType(answer)))
}

func mediaType(answer *http.Response) string {
	name, _, err := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	if err != nil {
		return "no content type"
	}
	return name
}

func decode[T any](answer *http.Response, into *T) error {
	return json.NewDecoder(io.LimitReader(answer.Body, maxAnswer)).Decode(into)
}

// none is a request or an answer without content.
type none struct{}

func call[Out any](ctx context.Context, c *Client, r request) (*Out, error) {
	answer, err := c.send(ctx, r)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	var out Out
	if answer.StatusCode == http.StatusNoContent {
		return &out, nil
	}
	if mediaType(answer) != "application/json" {
		return nil, c.foreign(answer)
	}
	if err := decode(answer, &out); err != nil {
		return nil, c.noAnswer(err)
	}
	return &out, nil
}

func get[Out any](ctx context.Context, c *Client, path string, query url.Values) (*Out, error) {
	return call[Out](ctx, c, request{method: http.MethodGet, path: path, query: query})
}

func post[Out, In any](ctx context.Context, c *Client, path string, in In) (*Out, error) {
	return sendJSON[Out](ctx, c, request{method: http.MethodPost, path: path}, in)
}

func sendJSON[Out, In any](ctx context.Context, c *Client, r request, in In) (*Out, error) {
	body, err := json.Marshal(in)
	if err != nil {
		return nil, err
	}
	r.contentType, r.body = "application/json", [][]byte{body}
	return call[Out](ctx, c, r)
}
