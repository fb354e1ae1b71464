package api

import (
	"cmp"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type detailsInput struct {
	RunPath
	Body *contest.DetailsChange
}

func (a *api) editRun() {
	handle(a, "PATCH /runs/{id}",
		forUsers("Change a run's name, description, declarations or links, at any time"),
		func(c call, in *detailsInput) (*none, error) {
			change := cmp.Or(in.Body, &contest.DetailsChange{})
			return nil, a.Runs.Edit(c, c.viewer, in.ID, *change, httpx.ClientOf(c).Address)
		})
}

func (a *api) review() {
	handle(a, "GET /tasks/{task}/review",
		forOrganizers("list late results, and different teams' runs with the same predictions"),
		func(c call, in *TaskPath) (*reply[*contest.Review], error) {
			return replyWith(a.Runs.Review(c, c.viewer, in.Task))
		})
}
