package web

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file carries out the forms that may take minutes: an import, and a correction of the gold. The work
// does not end with its request, and its sender waits on a page that tells how far it has come.

const (
	// A form is answered in its own request, unless it takes longer than this or meets more documents.
	answerTime      = 20 * time.Second
	answerDocuments = 10_000
	// outcomeLife is how long an outcome waits to be seen.
	outcomeLife = 30 * time.Minute
)

// A slowForm is a form that is being carried out, or has been. Only the process that took it knows of it.
type slowForm struct {
	title  string
	sender contest.Viewer
	// These are as they were in the form's own request.
	address *url.URL
	params  gin.Params
	form    url.Values
	files   map[string][]importer.File

	progress atomic.Pointer[importer.Progress]
	// outcome is the page that answers the form. It is set before done is closed.
	outcome handler
	done    chan struct{}
}

// carryOut runs work, which must not touch the request, and answers with the page that it returns.
func (r *request) carryOut(title string, work func(context.Context, contest.Viewer) handler) error {
	f := &slowForm{
		title: title, sender: r.viewer, address: r.http.Request.URL, params: slices.Clone(r.http.Params),
		form: r.form, files: namesOnly(r.files), done: make(chan struct{}),
	}
	large := make(chan struct{})
	isLarge := sync.OnceFunc(func() { close(large) })
	ctx := tasks.Watched(state.Patient(context.WithoutCancel(r.Context)), func(progress importer.Progress) {
		f.progress.Store(&progress)
		if max(progress.Done, progress.Total) > answerDocuments {
			isLarge()
		}
	})
	go f.run(ctx, work)
	select {
	case <-f.done:
		return f.outcome(r)
	case <-large:
	case <-time.After(answerTime):
	}
	ticket, forms := auth.NewSecret(), &r.slowForms
	forms.Store(ticket, f)
	go func() {
		<-f.done
		time.AfterFunc(outcomeLife, func() { forms.Delete(ticket) })
	}()
	r.http.Redirect(http.StatusSeeOther, "/organize/progress/"+ticket)
	return nil
}

func (f *slowForm) run(ctx context.Context, work func(context.Context, contest.Viewer) handler) {
	defer close(f.done)
	defer func() {
		// No request is there to catch it, and it must not end the server.
		if cause := recover(); cause != nil {
			err := fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			f.outcome = func(*request) error { return err }
		}
	}()
	f.outcome = work(ctx, f.sender)
}

type progressPage struct {
	importer.Progress
	Address string
}

func showProgress(r *request) error {
	if err := r.viewer.RequireLogin(); err != nil {
		return err
	}
	stored, _ := r.slowForms.Load(r.http.Param("ticket"))
	f, found := stored.(*slowForm)
	if !found || f.sender.UserID != r.viewer.UserID {
		return contest.Errorf(contest.NotFound, "This server knows of no such work: it ended a while ago, or the "+
			"server was restarted, or another server has it. A task or a correction is stored whole or not at all, "+
			"so look whether yours is there, and if not send the form again.")
	}
	select {
	case <-f.done:
		f.restore(r)
		return f.outcome(r)
	default:
	}
	page := progressPage{Progress: importer.Progress{Step: "Waiting for its turn"}, Address: r.http.Request.URL.Path}
	if progress := f.progress.Load(); progress != nil {
		page.Progress = *progress
	}
	r.http.Header("Refresh", "3")
	r.http.Params = slices.Clone(f.params) // the page is in the form's campaign
	return render(r, "progress", heading{Title: f.title, Section: "tasks"}, page)
}

// restore makes a request look like the form's own, for the page that answers it.
func (f *slowForm) restore(r *request) {
	in := r.http.Request.Clone(r.Context)
	in.URL = f.address
	r.http.Request, r.http.Params = in, slices.Clone(f.params)
	r.form, r.files, r.viewer.Form = maps.Clone(f.form), f.files, f.sender.Form
}

func namesOnly(files map[string][]importer.File) map[string][]importer.File {
	names := maps.Clone(files)
	for field, chosen := range files {
		names[field] = nil
		for _, file := range chosen {
			names[field] = append(names[field], importer.File{Name: file.Name})
		}
	}
	return names
}
