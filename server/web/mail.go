package web

import (
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
)

// nextCookie keeps where someone was going while they fetch the link that registers them.
// It is not in the link, so that nobody can choose any part of a mail to another.
const nextCookie, nextLife = "ddiboard_next", 24 * time.Hour

// A mailedPage is the same whoever has the address.
type mailedPage struct {
	Email       string
	Registering bool
	LinksPerDay int
}

func renderMailed(r *request, registering bool) error {
	page := mailedPage{r.form.Get("email"), registering, mail.LinksPerDay}
	return render(r, "mailed", heading{Title: "Check your mail"}, page)
}

func askToRegister(r *request) error {
	if err := r.Accounts.AskToRegister(r, r.viewer, httpx.ClientOf(r).Address, r.form.Get("email")); err != nil {
		return err
	}
	r.setCookie(nextCookie, r.next(""), nextLife)
	return renderMailed(r, true)
}

type completionPage struct {
	Email string
}

func showCompletion(r *request) error {
	email, err := r.Accounts.RegistrationAddress(r, r.http.Param("secret"))
	if err != nil {
		return err
	}
	return render(r, "complete-registration", heading{Title: "Finish registering"}, completionPage{email})
}

func completeRegistration(r *request) error {
	account := r.account()
	login, err := r.Accounts.CompleteRegistration(r, r.http.Param("secret"), account.Name, account.Password)
	if err != nil && state.Explain(err).Code == contest.NotFound {
		login, err = r.logInAfterDoubleClick(account, err)
	}
	next := r.cookie(nextCookie)
	if !isLocal(next) {
		next = ""
	}
	if err == nil {
		r.clearCookie(nextCookie)
	}
	return r.doneWithLogin(login, err, afterRegistering(next), "Your account is ready.")
}

func showForgot(r *request) error {
	if err := r.Accounts.RequirePasswords(); err != nil {
		return err
	}
	return renderLoginPage(r, "forgot", "Forgotten password")
}

func askForReset(r *request) error {
	if err := r.Accounts.AskForReset(r, r.viewer, httpx.ClientOf(r).Address, r.form.Get("email")); err != nil {
		return err
	}
	return renderMailed(r, false)
}

func askToVerify(r *request) error {
	err := r.Accounts.AskToVerify(r, r.viewer, httpx.ClientOf(r).Address)
	return r.done(err, "/account", "A link is on its way to "+r.viewer.Email+".")
}

// showVerify and showUnsubscribe change nothing, since mail filters open links too.
func showVerify(r *request) error {
	if err := r.Accounts.CheckVerifyLink(r, r.viewer, r.http.Param("secret")); err != nil {
		return err
	}
	return render(r, "verify", heading{Title: "Verify your address"}, noPage{})
}

func verify(r *request) error {
	return r.done(r.Accounts.Verify(r, r.viewer, r.http.Param("secret")), "/", "Your address is verified.")
}

type unsubscribePage struct {
	Done bool
}

func showUnsubscribe(r *request) error {
	if err := r.Mail.CheckUnsubscribeLink(r.http.Param("secret")); err != nil {
		return err
	}
	return render(r, "unsubscribe", heading{Title: "Unsubscribe"}, unsubscribePage{})
}

// unsubscribe also takes a mail program's one click, which RFC 8058 forbids to redirect.
func unsubscribe(r *request) error {
	if err := r.Mail.Unsubscribe(r, r.http.Param("secret")); err != nil {
		return err
	}
	return render(r, "unsubscribe", heading{Title: "Unsubscribed"}, unsubscribePage{Done: true})
}

func subscribe(r *request) error {
	subscribed := httpx.Checked(r.form.Get("subscribed"))
	notice := "These announcements will not be mailed to you."
	if subscribed {
		notice = "These announcements will be mailed to you."
	}
	return r.done(r.Mail.Subscribe(r, r.viewer, r.form.Get("campaign"), subscribed), "/account", notice)
}
