// Package httpx is the HTTP that pages and the API share: who is calling,
// the status of an error, uploads and downloads. It knows no page, route or database.
package httpx

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Client is what is known of a request's sender before any login.
type Client struct {
	RequestID string
	// Address identifies the sender for throttling.
	Address string
	// Origin is the scheme and host by which the sender reaches the server.
	Origin string
}

type clientKey struct{}

// WithClient records a request's sender.
func WithClient(ctx context.Context, client Client) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

// ClientOf returns a request's sender.
func ClientOf(ctx context.Context) Client {
	client, _ := ctx.Value(clientKey{}).(Client)
	return client
}

// Explain returns the status and the words for an error, and logs what users are not told.
func Explain(ctx context.Context, err error) (int, *contest.Error) {
	explained := state.Explain(err)
	if explained.Cause != nil && ctx.Err() == nil {
		slog.Error("request failed", "request", ClientOf(ctx).RequestID, "error", explained.Cause)
	}
	switch explained.Code {
	case contest.Invalid, contest.Unconfirmed:
		return http.StatusUnprocessableEntity, explained
	case contest.Unauthenticated:
		return http.StatusUnauthorized, explained
	case contest.Forbidden:
		return http.StatusForbidden, explained
	case contest.NotFound:
		return http.StatusNotFound, explained
	case contest.Conflict:
		return http.StatusConflict, explained
	case contest.TooLarge:
		return http.StatusRequestEntityTooLarge, explained
	case contest.NoQuota, contest.Throttled:
		return http.StatusTooManyRequests, explained
	case contest.Unavailable:
		return http.StatusServiceUnavailable, explained
	}
	return http.StatusInternalServerError, explained
}
