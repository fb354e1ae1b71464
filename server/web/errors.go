package web

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/runs"
)

type errorsPage struct {
	Run  *contest.RunView
	List *contest.Errors
}

func showErrors(r *request) error {
	params, err := bindQuery[httpx.ErrorParams](r)
	if err != nil {
		return err
	}
	list, err := r.Runs.Errors(r, r.viewer, r.id(), params.Filter(), params.Page)
	if err != nil {
		return err
	}
	run, err := r.Runs.Get(r, r.viewer, r.id(), runs.Query{})
	if err != nil {
		return err
	}
	return render(r, "errors", r.runHeading("Errors of "+run.Name, run), errorsPage{run, list})
}

func downloadErrors(r *request) error {
	params, err := bindQuery[httpx.ErrorParams](r)
	if err != nil {
		return err
	}
	return r.sendStream(r.Runs.ErrorsCSV(r, r.viewer, r.id(), params.Filter()))
}
