package api

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// TaskPath names a task. Huma reads the fields only of embedded types that are exported.
type TaskPath struct {
	Task string `path:"task" example:"ddi2013"`
}

// PhasePath names a phase.
type PhasePath struct {
	TaskPath
	Phase string `path:"phase"`
}

// SplitPath names a split.
type SplitPath struct {
	TaskPath
	Split string `path:"split" doc:"train, dev or test."`
}

type splitInput struct {
	SplitPath
	Format string `query:"format" doc:"One of the task's formats. By default the first."`
	Labels bool   `query:"labels" doc:"With the gold: for dev always, and for test to organizers, or once it is released. Train always has it."` //nolint:lll // a tag cannot be split
}

type termsInput struct {
	TaskPath
	Body *wire.Acceptance
}

type enrolmentInput struct {
	TaskPath
	Body *enrolmentRequest
}

type enrolmentRequest struct {
	Code string `json:"code,omitempty" doc:"Where registration is by code."`
}

func (a *api) tasks() {
	handle(a, "GET /tasks", forAnyone("List the tasks"),
		func(c call, _ *none) (*reply[wire.TaskList], error) {
			tasks, err := a.Tasks.List(c, c.viewer)
			return replyWith(wire.TaskList{Tasks: tasks}, err)
		})
	handle(a, "GET /tasks/{task}",
		forAnyone("A task, with its counts, announcements and your team's quota"),
		func(c call, in *TaskPath) (*reply[*contest.Overview], error) {
			return replyWith(a.Tasks.Overview(c, c.viewer, in.Task))
		})
	handle(a, "POST /tasks/{task}/terms", forUsers("Accept a task's terms"),
		func(c call, in *termsInput) (*none, error) {
			digest := ""
			if in.Body != nil {
				digest = in.Body.TermsDigest
			}
			return nil, a.Tasks.AcceptTerms(c, c.viewer, in.Task, digest)
		})
	handle(a, "POST /tasks/{task}/enrolment", forUsers("Ask for your team to take part"),
		func(c call, in *enrolmentInput) (*none, error) {
			code := ""
			if in.Body != nil {
				code = in.Body.Code
			}
			return nil, a.Tasks.Enrol(c, c.viewer, in.Task, code)
		})
	handle(a, "GET /tasks/{task}/splits/{split}", forAnyone("Download a split").giving(zipType).inRanges(),
		func(c call, in *splitInput) (*huma.StreamResponse, error) {
			return c.sendDownload(func() (*contest.Download, error) {
				return a.Tasks.Download(c, c.viewer, in.Task, in.Split, in.Format, in.Labels)
			})
		})
	handle(a, "GET /tasks/{task}/splits/{split}/example-run",
		forAnyone("Download an example run").giving("text/plain").inRanges(),
		func(c call, in *SplitPath) (*huma.StreamResponse, error) {
			return c.sendDownload(func() (*contest.Download, error) {
				return a.Tasks.ExampleRun(c, c.viewer, in.Task, in.Split)
			})
		})
}
