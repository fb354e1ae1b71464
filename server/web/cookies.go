package web

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/state"
)

const (
	loginCookie   = "ddiboard_login"
	previewCookie = "ddiboard_preview"
	noticeCookie  = "ddiboard_notice"

	previewLife = 12 * time.Hour
	noticeLife  = time.Minute
)

func (r *request) setCookie(name, value string, life time.Duration) {
	http.SetCookie(r.http.Writer, &http.Cookie{
		Name: name, Value: url.QueryEscape(value), Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(httpx.ClientOf(r).Origin, "https:"),
	})
}

func (r *request) cookie(name string) string {
	value, _ := r.http.Cookie(name)
	return value
}

func (r *request) clearCookie(name string) { r.setCookie(name, "", -time.Second) }

// identify finds the viewer. A stale login is a visitor's, and a preview of a team that is gone is no preview.
func (r *request) identify() error {
	token := r.cookie(loginCookie)
	if token == "" {
		return nil
	}
	viewer, err := r.Accounts.Authenticate(r, token)
	if team := httpx.ID(r.cookie(previewCookie)); err == nil && team != 0 {
		viewer, err = r.Accounts.Preview(r, viewer, team)
	}
	r.viewer = viewer
	if err != nil && state.Explain(err).Cause != nil {
		return err
	}
	return nil
}

// doneWithLogin ends a form that logs someone in, as done ends any other.
func (r *request) doneWithLogin(login contest.Token, err error, to, notice string) error {
	if err == nil {
		r.setLogin(login)
	}
	return r.done(err, to, notice)
}

func (r *request) setLogin(login contest.Token) {
	r.setCookie(loginCookie, login.Token, login.ExpiresAt.Sub(r.State.Now()))
	r.clearCookie(previewCookie)
}

// takeNotice returns what the last form left for this page to say.
func (r *request) takeNotice() string {
	notice := r.cookie(noticeCookie)
	if notice != "" {
		r.clearCookie(noticeCookie)
	}
	return notice
}
