package web

import (
	"net/url"
	"strings"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/state"
)

// noPage is the data of a page that is only a form.
type noPage struct{}

type accountForm struct {
	Email, Name, Password string
}

func (r *request) account() accounts.Account {
	return accounts.Account(httpx.BindForm[accountForm](r.form))
}

// A loginPage is one of those that lead into an account.
type loginPage struct {
	// Mail says that the server sends mail.
	Mail bool
}

func renderLoginPage(r *request, name, title string) error {
	mailIsOn, err := r.Mail.On(r)
	if err != nil {
		return err
	}
	return render(r, name, heading{Title: title}, loginPage{Mail: mailIsOn})
}

func showRegister(r *request) error { return renderLoginPage(r, "register", "Register") }

func register(r *request) error {
	mailIsOn, err := r.Mail.On(r)
	if err != nil {
		return err
	}
	if mailIsOn {
		return askToRegister(r)
	}
	account := r.account()
	login, err := r.Accounts.Register(r, httpx.ClientOf(r).Address, account)
	if err != nil && state.Explain(err).Code == contest.Conflict {
		login, err = r.logInAfterDoubleClick(account, err)
	}
	return r.doneWithLogin(login, err, afterRegistering(r.next("")), "Your account is ready.")
}

// logInAfterDoubleClick lets the second click find the account that the first made. Otherwise the refusal stands.
func (r *request) logInAfterDoubleClick(account accounts.Account, refusal error) (contest.Token, error) {
	login, err := r.Accounts.LogIn(r, httpx.ClientOf(r).Address, account.Email, account.Password)
	if err != nil {
		return login, refusal
	}
	return login, nil
}

// afterRegistering leads to a team, whether by invitation or not, and then to next, which may be empty.
func afterRegistering(next string) string {
	switch {
	case next == "":
		return "/team"
	case strings.HasPrefix(next, "/join/"):
		return next
	}
	return "/team?next=" + url.QueryEscape(next)
}

func showLogin(r *request) error { return renderLoginPage(r, "login", "Log in") }

func logIn(r *request) error {
	if action := r.http.Query(resendParameter); isLocal(action) {
		return logInAndResend(r, action)
	}
	account := r.account()
	login, err := r.Accounts.LogIn(r, httpx.ClientOf(r).Address, account.Email, account.Password)
	return r.doneWithLogin(login, err, r.next("/"), "")
}

func logOut(r *request) error {
	if r.viewer.LoggedIn() {
		if err := r.Accounts.LogOut(r, r.viewer); err != nil {
			return err
		}
	}
	r.clearCookie(loginCookie)
	return r.done(nil, "/", "You are logged out.")
}

func showSetup(r *request) error {
	if err := r.Accounts.CheckSetupLink(r, r.http.Param("secret")); err != nil {
		return err
	}
	return render(r, "setup", heading{Title: "Become the first organizer"}, noPage{})
}

func setUp(r *request) error {
	const notice = "You are this server’s organizer."
	if r.form.Has("as_viewer") {
		return r.done(r.Accounts.SetUpAs(r, r.viewer, r.http.Param("secret")), "/organize", notice)
	}
	login, err := r.Accounts.SetUp(r, r.http.Param("secret"), r.account())
	return r.doneWithLogin(login, err, "/organize", notice)
}

func showReset(r *request) error {
	if err := r.Accounts.CheckResetLink(r, r.http.Param("secret")); err != nil {
		return err
	}
	if r.Accounts.SignOn().Only {
		return render(r, "login-link", heading{Title: "Log in by this link"}, noPage{})
	}
	return render(r, "reset", heading{Title: "Set a new password"}, noPage{})
}

func resetPassword(r *request) error {
	login, err := r.Accounts.ResetPassword(r, r.http.Param("secret"), r.form.Get("password"))
	if r.Accounts.SignOn().Only {
		const notice = "You are logged in. Your other logins and API tokens have ended."
		return r.doneWithLogin(login, err, "/account", notice)
	}
	return r.doneWithLogin(login, err, "/", "Your password is set. Your other logins and API tokens have ended.")
}
