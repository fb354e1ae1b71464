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

func showRegister(r *request) error {
	return render(r, "register", heading{Title: "Register"}, noPage{})
}

func register(r *request) error {
	address, account := httpx.ClientOf(r).Address, r.account()
	login, err := r.Accounts.Register(r, address, account)
	if err != nil && state.Explain(err).Code == contest.Conflict {
		// The second click of a double one finds the account that the first made.
		if again, wrong := r.Accounts.LogIn(r, address, account.Email, account.Password); wrong == nil {
			login, err = again, nil
		}
	}
	// A team comes next, whether by invitation or not.
	to := r.next("")
	if to == "" {
		to = "/team"
	} else if !strings.HasPrefix(to, "/join/") {
		to = "/team?next=" + url.QueryEscape(to)
	}
	return r.doneWithLogin(login, err, to, "Your account is ready.")
}

func showLogin(r *request) error { return render(r, "login", heading{Title: "Log in"}, noPage{}) }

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
	login, err := r.Accounts.SetUp(r, r.http.Param("secret"), r.account())
	return r.doneWithLogin(login, err, "/organize", "You are this server’s organizer.")
}

func showReset(r *request) error {
	if err := r.Accounts.CheckResetLink(r, r.http.Param("secret")); err != nil {
		return err
	}
	return render(r, "reset", heading{Title: "Set a new password"}, noPage{})
}

func resetPassword(r *request) error {
	login, err := r.Accounts.ResetPassword(r, r.http.Param("secret"), r.form.Get("password"))
	return r.doneWithLogin(login, err, "/", "Your password is set. Your other logins and API tokens have ended.")
}
