package web

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// A phaseRow is a phase with the viewer's team's place in it.
type phaseRow struct {
	contest.PhaseView
	// Allowance is nil for a viewer with no team.
	Allowance *contest.Allowance
}

func phaseRows(o *contest.Overview) []phaseRow {
	rows := make([]phaseRow, len(o.Phases))
	for i, phase := range o.Phases {
		rows[i].PhaseView = phase
		if allowance, found := o.Allowances[phase.Slug]; found {
			rows[i].Allowance = &allowance
		}
	}
	return rows
}

type taskPage struct {
	*contest.Overview
	PhaseRows []phaseRow
	Guide     guide
	Python    pythonExample
}

func showTask(r *request) error {
	overview, err := r.Tasks.Overview(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	page := taskPage{Overview: overview, PhaseRows: phaseRows(overview), Guide: guideTo(overview.Spec)}
	page.Python = pythonExampleOf(&overview.TaskView, httpx.ClientOf(r).Origin)
	return render(r, "task", heading{Task: &overview.TaskView, Tab: "overview"}, page)
}

func acceptTerms(r *request) error {
	return r.done(r.Tasks.AcceptTerms(r, r.viewer, r.task(), ""), "/tasks/"+r.task(), "You have accepted the terms.")
}

func enrol(r *request) error {
	err := r.Tasks.Enrol(r, r.viewer, r.task(), r.form.Get("code"))
	return r.done(err, "/tasks/"+r.task(), r.enrolmentNotice())
}

type splitParams struct {
	Format string
	Labels bool
}

func downloadSplit(r *request) error {
	params := httpx.BindForm[splitParams](r.http.Request.URL.Query())
	return httpx.SendDownload(r.http.Writer, r.http.Request, func() (*contest.Download, error) {
		return r.Tasks.Download(r, r.viewer, r.task(), r.http.Param("split"), params.Format, params.Labels)
	})
}

func downloadExampleRun(r *request) error {
	return httpx.SendDownload(r.http.Writer, r.http.Request, func() (*contest.Download, error) {
		return r.Tasks.ExampleRun(r, r.viewer, r.task(), r.http.Param("split"))
	})
}
