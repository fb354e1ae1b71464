package contest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// Code is the kind of an Error.
type Code string

// The kinds of error.
const (
	Invalid         Code = "invalid"
	Unconfirmed     Code = "unconfirmed"
	Unauthenticated Code = "unauthenticated"
	Forbidden       Code = "forbidden"
	NotFound        Code = "not_found"
	Conflict        Code = "conflict"
	TooLarge        Code = "too_large"
	NoQuota         Code = "no_quota"
	Throttled       Code = "throttled"
	Unavailable     Code = "unavailable"
	Internal        Code = "internal"
)

// An Error has a message that is fit for users.
type Error struct {
	Code    Code
	Message string
	// Refusal lists the problems of a refused run file.
	Refusal *scoring.Refusal
	// Stale says what changed while a form was open.
	Stale *Stale
	// Consequences are what a form would bring about. Sent again with Confirmation, it does.
	Consequences []string
	Confirmation string
	// Cause is what really failed, for the log. Users never see it.
	Cause error
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// AsInvalid shows users an error that describes their input. It keeps nil.
func AsInvalid(err error) error {
	if err == nil {
		return nil
	}
	words := strings.TrimSuffix(err.Error(), ".")
	first, size := utf8.DecodeRuneInString(words)
	return Errorf(Invalid, "%c%s.", unicode.ToUpper(first), words[size:])
}

// Explain returns what to tell users of any error. Of one that is not an
// Error, it tells only the kind.
func Explain(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	switch {
	case store.Full(err):
		return &Error{Code: Unavailable, Cause: err,
			Message: "The server's disk is full, so nothing was stored. Tell the organizers, and try again later."}
	case store.Unavailable(err), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return &Error{Code: Unavailable, Cause: err,
			Message: "The database is not answering. Try again in a moment: sending the same run again is safe, and costs no quota."}
	}
	return &Error{Code: Internal, Cause: err, Message: "Something went wrong on the server. It has been logged."}
}
