package builtin

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// A passingError is a failed download that may succeed later.
type passingError struct {
	error
	// wait is what the server asked for, or 0.
	wait time.Duration
}

func (e passingError) Unwrap() error { return e.error }

// RetryAfter reports whether a download in err, which may join several, is worth
// another try. It returns the longest wait that a server asked for, or 0.
func RetryAfter(err error) (wait time.Duration, passing bool) {
	switch err := err.(type) { //nolint:errorlint // errors.As would stop at the first
	case passingError:
		return err.wait, true
	case interface{ Unwrap() error }:
		return RetryAfter(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, each := range err.Unwrap() {
			if asked, ok := RetryAfter(each); ok {
				wait, passing = max(wait, asked), true
			}
		}
	}
	return wait, passing
}

// refusal is the error for an answer that is not the file.
func refusal(response *http.Response) error {
	err := fmt.Errorf("the server answered %s", response.Status)
	if wait := askedWait(response.Header.Get("Retry-After")); wait > 0 {
		return passingError{fmt.Errorf("%w, and asks us to wait %s", err, wait), wait}
	}
	status := response.StatusCode
	if status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status/100 == 5 {
		return passingError{error: err}
	}
	return err
}

// longestWait keeps a mistaken header from ending the tries.
const longestWait = 24 * time.Hour

// askedWait reads a Retry-After header, which is in seconds or a date.
func askedWait(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longestWait)
	}
	if date, err := http.ParseTime(header); err == nil {
		return min(time.Until(date).Truncate(time.Second)+time.Second, longestWait)
	}
	return 0
}
