package web

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// maxForm bounds a form without files.
const maxForm = 1 << 20

// The hidden fields that become a contest.Form.
const (
	nonceField        = "nonce"
	versionField      = "version"
	confirmationField = "confirmation"
)

// submit reads a form and acts on it. If that is refused, it shows page with the reason.
// A form with files is read by its action, which knows how large they may be.
func submit(action, page handler) handler {
	return func(r *request) error {
		if err := r.readPlainForm(); err != nil {
			return err
		}
		err := action(r)
		if r.problem != nil && r.needsLogin(r.problem) {
			err = r.problem // the action went on to a page of its own, which may have failed differently
		}
		if err != nil && !r.needsLogin(err) {
			r.refuse(err)
			err = page(r)
		}
		if r.needsLogin(err) {
			return askToLogIn(r)
		}
		return err
	}
}

func (r *request) readPlainForm() error {
	if r.http.ContentType() == gin.MIMEMultipartPOSTForm {
		return nil
	}
	in := r.http.Request
	in.Body = http.MaxBytesReader(r.http.Writer, in.Body, maxForm)
	if err := in.ParseForm(); err != nil {
		return unreadableForm(err)
	}
	r.setForm(in.PostForm, nil)
	return nil
}

func unreadableForm(err error) error {
	if over, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return contest.Errorf(contest.TooLarge, "The form is larger than %d MiB, so nothing was done.", over.Limit>>20)
	}
	return contest.Errorf(contest.Invalid, "The form could not be read: %v.", err)
}

// withFiles makes a form with files the request's own, if it could be read.
func (r *request) withFiles(form *httpx.Form, err error) (*httpx.Form, error) {
	if err == nil {
		r.setForm(form.Values, form.Files)
	}
	return form, err
}

func (r *request) setForm(values url.Values, files map[string][]importer.File) {
	r.form, r.files = values, maps.Clone(files)
	r.viewer.Form = contest.Form{
		FromPage: true, ID: r.formID(),
		Version: values.Get(versionField), Confirmation: values.Get(confirmationField),
	}
}

// formID covers all that was sent: someone who goes back, changes a form and sends it again means a second act.
func (r *request) formID() string {
	if r.form.Get(nonceField) == "" {
		return ""
	}
	digest := sha256.New()
	fmt.Fprintln(digest, r.http.Request.URL.EscapedPath(), r.form.Encode())
	for _, field := range slices.Sorted(maps.Keys(r.files)) {
		for _, file := range r.files[field] {
			fmt.Fprintf(digest, "%q %q %s\n", field, file.Name, auth.Digest(file.Content))
		}
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// refuse makes the next page that is rendered say why its form was refused.
func (r *request) refuse(err error) {
	if errors.Is(err, contest.ErrRepeat) {
		r.form, r.notice = nil, contest.ErrRepeat.Message
		return
	}
	r.status, r.problem = httpx.Explain(r, err)
	if stale := r.problem.Stale; stale != nil {
		r.refreshStaleForm(stale)
	}
}

// refreshStaleForm makes a stale form ready to be sent again. What its sender typed stays,
// and what they left alone takes the newer value.
func (r *request) refreshStaleForm(stale *contest.Stale) {
	r.form.Set(versionField, stale.Version)
	for _, change := range stale.Changes {
		if change.Input != "" && change.Shown(r.form.Get(change.Input)) {
			r.form.Set(change.Input, change.Value)
		}
	}
}

// done ends a form that succeeded, now or at its first sending, unless err says
// that it did not: it leads to a page, which shows the notice.
func (r *request) done(err error, to, notice string) error {
	if err != nil && !errors.Is(err, contest.ErrRepeat) {
		return err
	}
	if notice != "" {
		r.setCookie(noticeCookie, notice, noticeLife)
	}
	r.http.Redirect(http.StatusSeeOther, to)
	return nil
}

// Once is the hidden field by which a form that is sent twice acts once.
func (l *layout) Once() template.HTML { return hiddenField(nonceField, auth.NewSecret()) }

// Showing is Once, and the hidden field that says which version a form shows. A refused
// form holds what was typed, and so keeps the version that this was typed over.
func (l *layout) Showing(snapshot contest.Snapshot) template.HTML {
	version := l.form.Get(versionField)
	if !snapshot.HasVersion(version) {
		version = snapshot.Version()
	}
	return l.Once() + hiddenField(versionField, version)
}

func hiddenField(name, value string) template.HTML {
	return template.HTML(`<input type="hidden" name="` + name + `" value="` + template.HTMLEscapeString(value) + `">`)
}
