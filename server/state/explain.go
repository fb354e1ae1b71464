package state

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// Explain returns what to tell users of any error. Of one that is not an
// Error, it tells only the kind.
func Explain(err error) *contest.Error {
	if known, ok := errors.AsType[*contest.Error](err); ok {
		return known
	}
	switch {
	case store.Full(err):
		return &contest.Error{Code: contest.Unavailable, Cause: err,
			Message: "The server's disk is full, so nothing was stored. Tell the organizers, and try again later."}
	case store.Unavailable(err), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return &contest.Error{Code: contest.Unavailable, Cause: err,
			Message: "The database is not answering. Try again in a moment: " +
				"sending the same run again is safe, and costs no quota."}
	}
	return &contest.Error{Code: contest.Internal, Cause: err,
		Message: "Something went wrong on the server. It has been logged."}
}
