package signon

import (
	"encoding/json"
	"time"

	"golang.org/x/oauth2"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
)

// AttemptLife is how long a person may stay at the provider.
const AttemptLife = 30 * time.Minute

// maxSealed lets a few attempts fit beside the other cookies in the 8 KiB that proxies allow a header.
const maxSealed = 1500

// ErrNoAttempt refuses an answer that this browser is not waiting for.
var ErrNoAttempt = contest.Errorf(contest.Forbidden,
	"This login was not begun in this browser, has been used, or took too long. "+
		"Try again, with cookies allowed for this site.")

// An Attempt is one visit to the provider. The browser keeps it, signed, so any server can finish it.
type Attempt struct {
	State, Nonce, Verifier string
	// Next is the page to go on to.
	Next string
	// Login, if set, is the id of the login whose account the identity is to be joined to.
	Login string
}

// NewAttempt returns an attempt with secrets of its own.
func NewAttempt(next, login string) Attempt {
	return Attempt{
		State: auth.NewSecret(), Nonce: auth.NewSecret(), Verifier: oauth2.GenerateVerifier(),
		Next: next, Login: login,
	}
}

// Joins reports whether the attempt is to join an account, as opposed to logging in.
func (a Attempt) Joins() bool { return a.Login != "" }

// sealingKey is not the key of logins, so that a sealed attempt can never pass for one.
func sealingKey(key auth.Key) auth.Key { return auth.Key(key.DeriveSecret("sign-on attempts")) }

// Seal signs the attempt for a cookie. A next page that would not fit is left out.
func (a Attempt) Seal(key auth.Key, now time.Time) (string, error) {
	text, err := json.Marshal(a)
	if err != nil {
		return "", err
	}
	sealed, err := sealingKey(key).Sign(string(text), now.Add(AttemptLife))
	if len(sealed) > maxSealed && a.Next != "" {
		a.Next = ""
		return a.Seal(key, now)
	}
	return sealed, err
}

// OpenAttempt returns a sealed attempt, if it is still live and is the one with this state.
func OpenAttempt(sealed, state string, key auth.Key, now time.Time) (Attempt, error) {
	text, err := sealingKey(key).Verify(sealed, now)
	if err != nil {
		return Attempt{}, ErrNoAttempt
	}
	var attempt Attempt
	if err := json.Unmarshal([]byte(text), &attempt); err != nil {
		return Attempt{}, err
	}
	if attempt.State != state {
		return Attempt{}, ErrNoAttempt
	}
	return attempt, nil
}
