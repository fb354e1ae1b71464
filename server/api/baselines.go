package api

import (
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/training"
)

type baselinePath struct {
	TaskPath
	Name string `path:"name" example:"svm"`
}

type baselineList struct {
	Baselines []baseline `json:"baselines"`
}

type baseline struct {
	Name       string              `json:"name"`
	Summary    string              `json:"summary"`
	State      store.TrainingState `json:"state,omitempty" doc:"Absent while no process is to train it."`
	Unattended bool                `json:"unattended,omitempty" doc:"No running server or worker would train it."`
	Report     *model.Report       `json:"report,omitempty" doc:"Absent until it is trained."`
	Run        *contest.RunView    `json:"run,omitempty" doc:"Absent until it is trained, and while it is hidden."`
	Progress   *model.Progress     `json:"progress,omitempty" doc:"For organizers."`
	Cause      string              `json:"cause,omitempty" doc:"For organizers: why the training failed."`

	NeedsEncoder bool `json:"needs_encoder,omitempty" doc:"It is trained only when an organizer asks."`
}

func (a *api) baselines() {
	handle(a, "GET /tasks/{task}/baselines", forAnyone("List a task's baselines, with their trainings"),
		func(c call, in *TaskPath) (*reply[baselineList], error) {
			found, err := a.Training.Baselines(c, c.viewer, in.Task)
			if err != nil {
				return nil, err
			}
			return replyWith(baselineList{convert(found.List, describeBaseline)}, nil)
		})
	handle(a, "POST /tasks/{task}/baselines/{name}/training",
		forOrganizers("train a baseline again, or start one that needs an encoder").asking(),
		func(c call, in *baselinePath) (*reply[baseline], error) {
			if err := a.Training.Restart(c, c.viewer, in.Task, in.Name); err != nil {
				return nil, err
			}
			found, err := a.Training.Baseline(c, c.viewer, in.Task, in.Name)
			if err != nil {
				return nil, err
			}
			return replyWith(describeBaseline(found.List[0]), nil)
		})
	handle(a, "DELETE /tasks/{task}/baselines/{name}/training", forOrganizers("cancel a training"),
		func(c call, in *baselinePath) (*none, error) {
			return nil, a.Training.Cancel(c, c.viewer, in.Task, in.Name)
		})
}

func describeBaseline(b training.Baseline) baseline {
	described := baseline{
		Name: b.Name, Summary: b.Summary, State: b.State, Unattended: b.Unattended, Run: b.Run, Cause: b.Cause,
		NeedsEncoder: b.NeedsEncoder,
	}
	if b.Trained {
		described.Report = &b.Report
	}
	if b.Progress != (model.Progress{}) {
		described.Progress = &b.Progress
	}
	return described
}
