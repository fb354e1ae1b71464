package api

import (
	"cmp"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/runs"
)

// RunPath names a run.
type RunPath struct {
	ID int64 `path:"id"`
}

type receiptReply struct {
	Status int
	Body   *contest.Receipt
}

type runsInput struct {
	TaskPath
	Page int `query:"page"`
}

type errorsInput struct {
	RunPath
	httpx.ErrorParams
}

type withdrawalInput struct {
	RunPath
	Body *struct {
		Reason string `json:"reason,omitempty"`
	}
}

// uploadForm describes the form that httpx reads.
type uploadForm struct {
	File string `json:"file" format:"binary"`
	httpx.UploadForm
}

func (a *api) upload(op huma.Operation) huma.Operation {
	form := a.response("", "multipart/form-data", reflect.TypeFor[uploadForm]())
	op.RequestBody = &huma.RequestBody{Required: true, Content: form.Content}
	return op
}

func (a *api) readUpload(c call, task string) (contest.Upload, error) {
	limit, err := a.Runs.SizeLimit(c, c.viewer, task, c.http.Request.ContentLength)
	if err != nil {
		return contest.Upload{}, err
	}
	form, err := httpx.ReadRunForm(c.http.Writer, c.http.Request, limit, false)
	if err != nil {
		return contest.Upload{}, err
	}
	u, err := form.Upload()
	u.Address = httpx.ClientOf(c).Address
	u.Phase = cmp.Or(u.Phase, c.http.Query("phase"))
	u.Layout = cmp.Or(u.Layout, c.http.Query("layout"))
	return u, err
}

func (a *api) runs() {
	handle(a, "POST /tasks/{task}/checks",
		a.upload(huma.Operation{Summary: "Check a run file, for free and without gold"}),
		func(c call, in *TaskPath) (*reply[*scoring.Run], error) {
			u, err := a.readUpload(c, in.Task)
			if err != nil {
				return nil, err
			}
			return replyWith(a.Runs.Check(c, c.viewer, in.Task, u))
		})
	submit := a.upload(created("Upload a run"))
	submit.Responses = map[string]*huma.Response{
		"200": a.response("The team had already sent these bytes. No quota was spent.",
			"application/json", reflect.TypeFor[contest.Receipt]()),
	}
	handle(a, "POST /tasks/{task}/runs", submit, a.submit)
	handle(a, "GET /tasks/{task}/runs", huma.Operation{Summary: "List your team's runs, latest first"},
		func(c call, in *runsInput) (*reply[wire.RunList], error) {
			runs, paging, err := a.Runs.List(c, c.viewer, in.Task, in.Page)
			return replyWith(wire.RunList{Runs: runs, Paging: paging}, err)
		})
	handle(a, "GET /runs/{id}", huma.Operation{Summary: "A run"},
		func(c call, in *RunPath) (*reply[*contest.RunView], error) {
			return replyWith(a.Runs.Get(c, c.viewer, in.ID, runs.Query{}))
		})
	handle(a, "GET /runs/{id}/file", a.download("A run's original bytes", "application/octet-stream"),
		func(c call, in *RunPath) (*huma.StreamResponse, error) {
			return c.sendFile(a.Runs.File(c, c.viewer, in.ID))
		})
	handle(a, "GET /runs/{id}/breakdown", huma.Operation{Summary: "A run's confusion matrix and slices"},
		func(c call, in *RunPath) (*reply[*contest.Breakdown], error) {
			return replyWith(a.Runs.Breakdown(c, c.viewer, in.ID, runs.Query{}))
		})
	handle(a, "GET /runs/{id}/errors", huma.Operation{Summary: "A run's errors, where you may see gold"},
		func(c call, in *errorsInput) (*reply[*contest.Errors], error) {
			return replyWith(a.Runs.Errors(c, c.viewer, in.ID, in.Filter(), in.Page))
		})
	handle(a, "POST /runs/{id}/choice", huma.Operation{Summary: "Make a run the one that counts"},
		func(c call, in *RunPath) (*none, error) { return nil, a.Runs.Choose(c, c.viewer, in.ID) })
	handle(a, "POST /runs/{id}/withdrawal", huma.Operation{Summary: "Withdraw a run; no quota comes back"},
		func(c call, in *withdrawalInput) (*none, error) {
			reason := ""
			if in.Body != nil {
				reason = in.Body.Reason
			}
			return nil, a.Runs.Withdraw(c, c.viewer, in.ID, reason)
		})
	a.compare()
}

func (a *api) submit(c call, in *TaskPath) (*receiptReply, error) {
	// The file is read first even for a visitor, whose client may not take an answer while it is still sending.
	u, err := a.readUpload(c, in.Task)
	if err := c.viewer.RequireLogin(); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, err
	}
	receipt, err := a.Runs.Submit(c, c.viewer, in.Task, u)
	if err != nil {
		return nil, err
	}
	if receipt.Repeat {
		return &receiptReply{http.StatusOK, receipt}, nil
	}
	return &receiptReply{http.StatusCreated, receipt}, nil
}
