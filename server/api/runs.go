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
)

// RunPath names a run.
type RunPath struct {
	ID int64 `path:"id"`
}

type runsInput struct {
	TaskPath
	Page int `query:"page"`
}

type runInput struct {
	RunPath
	httpx.RunParams
}

type judgement struct {
	State  contest.RunState `json:"state" enum:"scored,withdrawn,disqualified"`
	Reason string           `json:"reason" doc:"The team reads it."`
}

type judgementInput struct {
	RunPath
	Body judgement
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
	File binary `json:"file"`
	httpx.UploadForm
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
		forAnyone("Check a run file, for free and without gold").takingForm(reflect.TypeFor[uploadForm]()),
		func(c call, in *TaskPath) (*reply[*scoring.Run], error) {
			u, err := a.readUpload(c, in.Task)
			if err != nil {
				return nil, err
			}
			return replyWith(a.Runs.Check(c, c.viewer, in.Task, u))
		})
	submit := forUsers("Upload a run").creating().takingForm(reflect.TypeFor[uploadForm]()).
		answering(http.StatusOK, "The team had already sent these bytes. No quota was spent.",
			reflect.TypeFor[contest.Receipt]())
	handle(a, "POST /tasks/{task}/runs", submit, a.submit)
	handle(a, "GET /tasks/{task}/runs", forUsers("List your team's runs, latest first"),
		func(c call, in *runsInput) (*reply[wire.RunList], error) {
			runs, paging, err := a.Runs.List(c, c.viewer, in.Task, in.Page)
			return replyWith(wire.RunList{Runs: runs, Paging: paging}, err)
		})
	handle(a, "GET /runs/{id}", forAnyone("A run"),
		func(c call, in *runInput) (*reply[*contest.RunView], error) {
			return replyWith(a.Runs.Get(c, c.viewer, in.ID, in.Query()))
		})
	handle(a, "GET /runs/{id}/file", forAnyone("A run's original bytes").giving(bytesType).inRanges(),
		func(c call, in *RunPath) (*huma.StreamResponse, error) {
			return c.sendFile(a.Runs.File(c, c.viewer, in.ID))
		})
	handle(a, "GET /runs/{id}/breakdown",
		forAnyone("A run's confusion matrix and slices").refusing(http.StatusConflict),
		func(c call, in *runInput) (*reply[*contest.Breakdown], error) {
			return replyWith(a.Runs.Breakdown(c, c.viewer, in.ID, in.Query()))
		})
	handle(a, "GET /runs/{id}/errors",
		forAnyone("A run's errors, where you may see gold").refusing(http.StatusConflict),
		func(c call, in *errorsInput) (*reply[*contest.Errors], error) {
			return replyWith(a.Runs.Errors(c, c.viewer, in.ID, in.Filter(), in.Page))
		})
	handle(a, "GET /runs/{id}/errors.csv",
		forAnyone("All the pages of a run's errors").giving(csvType).refusing(http.StatusConflict),
		func(c call, in *errorsInput) (*huma.StreamResponse, error) {
			return c.sendStream(a.Runs.ErrorsCSV(c, c.viewer, in.ID, in.Filter()))
		})
	handle(a, "POST /runs/{id}/choice", forUsers("Make a run the one that counts"),
		func(c call, in *RunPath) (*none, error) { return nil, a.Runs.Choose(c, c.viewer, in.ID) })
	handle(a, "POST /runs/{id}/withdrawal", forUsers("Withdraw a run; no quota comes back"),
		func(c call, in *withdrawalInput) (*none, error) {
			reason := ""
			if in.Body != nil {
				reason = in.Body.Reason
			}
			return nil, a.Runs.Withdraw(c, c.viewer, in.ID, reason)
		})
	handle(a, "GET /tasks/{task}/all-runs", forOrganizers("list every team's runs, latest first"),
		func(c call, in *runsInput) (*reply[wire.RunList], error) {
			runs, paging, err := a.Runs.ListAll(c, c.viewer, in.Task, in.Page)
			return replyWith(wire.RunList{Runs: runs, Paging: paging}, err)
		})
	handle(a, "POST /runs/{id}/judgement", forOrganizers("disqualify, withdraw or reinstate a run"),
		func(c call, in *judgementInput) (*none, error) {
			return nil, a.Runs.Judge(c, c.viewer, in.ID, in.Body.State, in.Body.Reason)
		})
	a.editRun()
	a.review()
	a.compare()
}

func (a *api) submit(c call, in *TaskPath) (*statusReply[*contest.Receipt], error) {
	u, err := a.readUpload(c, in.Task)
	if err != nil {
		return nil, err
	}
	receipt, err := a.Runs.Submit(c, c.viewer, in.Task, u)
	if err != nil {
		return nil, err
	}
	return createdIf(!receipt.Repeat, receipt), nil
}
