package web

import (
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/mail"
)

type accountPage struct {
	Tokens []contest.TokenRecord
	// NewToken shows once, in the answer to the form that made it.
	NewToken string
	Leaving  accounts.LeavingWarning
	WaysIn   accounts.WaysIn
	// Mail is nil on a server that sends none.
	Mail *mail.Settings
}

func showAccount(r *request) error { return renderAccount(r, "") }

func renderAccount(r *request, newToken string) error {
	tokens, err := r.Accounts.Tokens(r, r.viewer)
	if err != nil {
		return err
	}
	leaving, err := r.Accounts.DeletionWarning(r, r.viewer)
	if err != nil {
		return err
	}
	page := accountPage{Tokens: tokens, NewToken: newToken, Leaving: leaving}
	if page.Mail, err = r.Mail.Settings(r, r.viewer); err != nil {
		return err
	}
	if page.WaysIn, err = r.Accounts.WaysIn(r, r.viewer); err != nil {
		return err
	}
	return render(r, "account", heading{Title: "Your account"}, page)
}

func makeToken(r *request) error {
	token, err := r.Accounts.NewAPIToken(r, r.viewer, r.form.Get("name"))
	if err != nil {
		return err
	}
	return renderAccount(r, token.Token)
}

func revokeToken(r *request) error {
	return r.done(r.Accounts.RevokeToken(r, r.viewer, r.form.Get("id")), "/account", "It no longer works.")
}

func revokeOtherTokens(r *request) error {
	return r.done(r.Accounts.RevokeOtherTokens(r, r.viewer), "/account", "Your other logins and API tokens have ended.")
}

type passwordForm struct {
	Current, Password string
}

func changePassword(r *request) error {
	form := httpx.BindForm[passwordForm](r.form)
	err := r.Accounts.ChangePassword(r, r.viewer, form.Current, form.Password)
	return r.done(err, "/account", "Your password is changed. Your other logins and API tokens have ended.")
}

func deleteAccount(r *request) error {
	if err := r.Accounts.DeleteAccount(r, r.viewer, r.form.Get("current")); err != nil {
		return err
	}
	r.clearCookie(loginCookie)
	return r.done(nil, "/", "Your account is deleted.")
}
