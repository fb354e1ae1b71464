package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/signon"
)

const (
	// attemptCookie is followed by the attempt's state, so that each tab can have its own.
	attemptCookie = "ddiboard_signon_"
	maxAttempts   = 4

	// signedOnPath ends a login that was made in a second tab, while the first keeps a form.
	signedOnPath = "/sign-on/done"
)

// beginSignOn answers a link and not a form, whose redirects the Content-Security-Policy keeps on this site.
func beginSignOn(r *request) error {
	r.http.Header("Cache-Control", "no-store")
	next := r.next("")
	departure, err := r.Accounts.BeginSignOn(r, httpx.ClientOf(r).Address, next)
	if err != nil {
		return r.failSignOn(err, signon.Attempt{Next: next})
	}
	r.keepAttempt(departure)
	r.http.Redirect(http.StatusSeeOther, departure.URL)
	return nil
}

// beginJoin must answer a form, which no other site can send. So a page leads on, in the place of a redirect.
func beginJoin(r *request) error {
	departure, err := r.Accounts.BeginJoin(r, r.viewer, r.form.Get("current"))
	if err != nil {
		return err
	}
	r.keepAttempt(departure)
	r.http.Header("Refresh", "0; url="+departure.URL)
	return render(r, "signon-onward", heading{Title: "On to " + r.Accounts.SignOn().Name}, departure.URL)
}

// keepAttempt also drops the oldest of those that were never finished. Browsers list older cookies first.
func (r *request) keepAttempt(departure accounts.Departure) {
	var waiting []string
	for _, cookie := range r.http.Request.Cookies() {
		if strings.HasPrefix(cookie.Name, attemptCookie) {
			waiting = append(waiting, cookie.Name)
		}
	}
	for ; len(waiting) >= maxAttempts; waiting = waiting[1:] {
		r.clearCookie(waiting[0])
	}
	r.setCookie(attemptCookie+departure.State, departure.Sealed, signon.AttemptLife)
}

func finishSignOn(r *request) error {
	r.http.Header("Cache-Control", "no-store")
	state := r.http.Query("state")
	attempt, err := r.Accounts.OpenAttempt(r.cookie(attemptCookie+state), state)
	if err != nil {
		return r.failSignOn(err, attempt)
	}
	r.clearCookie(attemptCookie + state)
	answer := signon.Answer{Code: r.http.Query("code"), Error: r.http.Query("error")}
	name := r.Accounts.SignOn().Name
	if attempt.Joins() {
		if err := r.Accounts.FinishJoin(r, r.viewer, attempt, answer); err != nil {
			return r.failSignOn(err, attempt)
		}
		return r.done(nil, "/account", "Your account is joined to "+name+".")
	}
	arrival, err := r.Accounts.FinishSignOn(r, r.viewer, httpx.ClientOf(r).Address, attempt, answer)
	if err != nil {
		return r.failSignOn(err, attempt)
	}
	to, notice := cmp.Or(attempt.Next, "/"), ""
	if arrival.Joined {
		notice = "Your account is joined to " + name + ", which has verified the same address."
	}
	if arrival.Registered {
		notice = "Your account is ready."
		if to != signedOnPath && !strings.HasPrefix(to, "/setup/") {
			to = afterRegistering(attempt.Next)
		}
	}
	return r.doneWithLogin(arrival.Login, nil, to, notice)
}

type signOnFailedPage struct {
	Next  string
	Joins bool
	// Clash says that the address is another account's, so trying again would not help.
	Clash     bool
	RequestID string
}

// failSignOn says why, and offers the ways to go on.
func (r *request) failSignOn(err error, attempt signon.Attempt) error {
	if r.Accounts.SignOn().Name == "" {
		return err
	}
	r.refuse(err)
	page := signOnFailedPage{Next: attempt.Next, Joins: attempt.Joins(), Clash: r.problem.Code == contest.Conflict}
	if r.problem.Cause != nil {
		page.RequestID = httpx.ClientOf(r).RequestID
	}
	return render(r, "signon-failed", heading{Title: "Single sign-on"}, page)
}

func showSignedOn(r *request) error {
	if err := r.viewer.RequireLogin(); err != nil {
		return err
	}
	return render(r, "signon-done", heading{Title: "You are logged in"}, noPage{})
}

func undoJoin(r *request) error {
	err := r.Accounts.UndoJoin(r, r.viewer, r.form.Get("current"))
	return r.done(err, "/account", "The join is undone. Log in with your password.")
}

// OwnPath is the page's address, without its query.
func (l *layout) OwnPath() string { return l.request.URL.Path }
