package servertest

import (
	"net/http"
	"testing"
)

// NewClient is the owner of a token, or with none a visitor, on a server that another process runs.
func NewClient(t testing.TB, url, token string) *Client {
	return &Client{Token: token, Header: http.Header{}, url: url, t: t}
}
