package client

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestParseServer(t *testing.T) {
	for address, want := range map[string]Server{
		"https://DDI.example.org:443/tasks/x?y": "https://ddi.example.org",
		" http://127.0.0.1:8080/ ":              "http://127.0.0.1:8080",
		"http://[::1]:80":                       "http://[::1]",
		"http://example.org:443":                "http://example.org:443",
		"localhost:8080":                        "",
		"https://":                              "",
		"https://me:secret@example.org":         "",
	} {
		got, err := ParseServer(address)
		if got != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %q, %v; want %q", address, got, err, want)
		}
	}
}

// deadEnd stands in for the network.
type deadEnd struct{ requests int }

func (d *deadEnd) RoundTrip(*http.Request) (*http.Response, error) {
	d.requests++
	return nil, errors.New("connection refused")
}

func TestSecretsDoNotCrossTheNetworkUnencrypted(t *testing.T) {
	for _, test := range []struct {
		server      Server
		allow, sent bool
	}{
		{"http://example.org", false, false},
		{"http://localhost.example.org", false, false},
		{"http://192.0.2.1", false, false},
		{"http://example.org", true, true},
		{"https://example.org", false, true},
		{"http://localhost:8080", false, true},
		{"http://[::1]:8080", false, true},
	} {
		c, network := New(test.server), &deadEnd{}
		c.http.Transport, c.AllowHTTP = network, test.allow
		withPassword := c.LogIn(t.Context(), "a@example.org", "password")
		_, asVisitor := c.Tasks(t.Context())
		c.Token = "token"
		_, withToken := c.Tasks(t.Context())
		want, requests := ErrPlainHTTP, 1
		if test.sent {
			want, requests = ErrNoAnswer, 3
		}
		if !errors.Is(withPassword, want) || !errors.Is(withToken, want) || !errors.Is(asVisitor, ErrNoAnswer) ||
			network.requests != requests {
			t.Errorf("%+v: %d requests; %v; %v; %v", test, network.requests, withPassword, withToken, asVisitor)
		}
	}
}

func clientOf(t *testing.T, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	c := New(Server(server.URL))
	c.Token = "token"
	return c
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	other := clientOf(t, func(http.ResponseWriter, *http.Request) { t.Error("the other server was called") })
	c := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, string(other.Server)+r.URL.Path, http.StatusTemporaryRedirect)
	})
	if err := c.LogIn(
		t.Context(),
		"a@example.org",
		"password",
	); err == nil ||
		!strings.Contains(err.Error(), "redirects to "+string(other.Server)) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAWholeAnswerOfTheAPIIsAResult(t *testing.T) {
	page := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			fmt.Fprint(w, "<html>A proxy's page</html>")
		}
	}
	for want, handler := range map[string]http.HandlerFunc{
		"502 Bad Gateway (text/html)": page(http.StatusBadGateway),
		"200 OK (text/html)":          page(http.StatusOK),
		"EOF":                         func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Disposition", "attachment")
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, `{"tasks":`)
		},
	} {
		c := clientOf(t, handler)
		_, asJSON := c.Tasks(t.Context())
		_, asFile := c.DownloadExampleRun(t.Context(), io.Discard, "sample", "test")
		for _, err := range []error{asJSON, asFile} {
			if !errors.Is(err, ErrNoAnswer) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
