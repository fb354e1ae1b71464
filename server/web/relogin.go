package web

import (
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/state"
)

// A form that arrives after its sender's login has ended comes back inside a login form, and the
// server stores none of it. Once the password is right, a redirect makes the browser post it again.

const (
	// resendParameter is the address to which /login passes the form on.
	resendParameter = "resend"
	// These are named apart from any form's own fields.
	loginEmailField    = "login_email"
	loginPasswordField = "login_password"
)

var errTooLongToKeep = contest.Errorf(contest.TooLarge,
	"Your login has ended, and this form is too large to keep. Log in, and send it again.")

// needsLogin reports whether err says that a form needs a login, as opposed to a wrong password.
func (r *request) needsLogin(err error) bool {
	return err != nil && state.Explain(err).Code == contest.Unauthenticated && r.http.FullPath() != "/login"
}

// askToLogIn answers a form that needed a login.
func askToLogIn(r *request) error {
	if err := r.readWithoutFiles(); err != nil {
		return err
	}
	r.status, r.problem = http.StatusUnauthorized, nil
	return renderRelogin(r, r.http.Request.URL.RequestURI())
}

func renderRelogin(r *request, action string) error {
	kept := r.keepForm()
	kept.Action = action
	if !fitsInPage(kept) {
		return errTooLongToKeep
	}
	return render(r, "relogin", heading{Title: "Log in again"}, kept)
}

func logInAndResend(r *request, action string) error {
	if err := r.readWithoutFiles(); err != nil {
		return err
	}
	email, password := r.form.Get(loginEmailField), r.form.Get(loginPasswordField)
	login, err := r.Accounts.LogIn(r, httpx.ClientOf(r).Address, email, password)
	if err != nil {
		r.form.Set(loginEmailField, fmt.Sprintf("%.254s", email)) // the page repeats it, and no address is longer
		r.refuse(err)
		return renderRelogin(r, action)
	}
	r.setLogin(login)
	r.http.Redirect(http.StatusTemporaryRedirect, action)
	return nil
}

// fitsInPage bounds what a visitor can have a page repeat. Escaping makes text several times longer, but not Base64.
func fitsInPage(kept *keptForm) bool {
	size := 0
	for _, field := range slices.Concat(kept.Values, kept.Files) {
		size += len(field.Name)
		if field.Name != "carried" || strings.ContainsAny(field.Text, "\"'&+<>\x00") {
			size += len(field.Text)
		}
	}
	return size <= maxForm
}

// readWithoutFiles reads a form with files, unless it has been read. Of the files it keeps only the names.
func (r *request) readWithoutFiles() error {
	if r.form != nil {
		return nil
	}
	in := r.http.Request
	httpx.AllowBody(r.http.Writer, in, httpx.MaxCorpusForm)
	parts, err := in.MultipartReader()
	if err != nil {
		return unreadableForm(err)
	}
	values, files, err := skipFiles(parts)
	if err != nil {
		return err
	}
	r.setForm(values, files)
	return nil
}

func skipFiles(parts *multipart.Reader) (url.Values, map[string][]importer.File, error) {
	const maxParts = 1000
	values, files := url.Values{}, map[string][]importer.File{}
	budget := int64(httpx.MaxCarryingForm)
	for read := 0; read < maxParts && budget > 0; read++ {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that was cut short
			return values, files, nil
		}
		if err != nil {
			return nil, nil, unreadableForm(err)
		}
		name, fileName := part.FormName(), part.FileName()
		budget -= int64(len(name) + len(fileName))
		if fileName != "" {
			files[name] = append(files[name], importer.File{Name: fileName})
			continue
		}
		value, err := io.ReadAll(io.LimitReader(part, budget))
		if err != nil {
			return nil, nil, unreadableForm(err)
		}
		values.Add(name, string(value))
		budget -= int64(len(value))
	}
	return nil, nil, errTooLongToKeep
}
