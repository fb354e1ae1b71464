package contest

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/scoring/runfile"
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
	Refusal *runfile.Refusal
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

// AskToConfirm refuses a change whose consequences its sender has yet to accept. Each is a sentence.
func AskToConfirm(consequences ...string) *Error {
	const message = "Nothing has changed yet. Read what would follow, and then confirm."
	return &Error{Code: Unconfirmed, Message: message, Consequences: consequences}
}

// ErrRepeat says that a form had been carried out already, and so changed nothing this time.
var ErrRepeat = Errorf(Conflict, "This form was sent twice. It was carried out once.")

// ErrScoreKept refuses what would have to be counted from a file that does not give its run's score.
var ErrScoreKept = Errorf(Conflict, "A run that keeps its score from an earlier version of the scorer has "+
	"no breakdown, errors or comparison: read today, its file would not give that score.")
