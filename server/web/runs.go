package web

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

type runList struct {
	Runs []contest.RunView
	contest.Paging
	// WithTeams says that the runs are not all the viewer's.
	WithTeams bool
	// Figure heads the figure that ranks.
	Figure string
}

func showRuns(r *request) error {
	task, err := r.Tasks.Get(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	if err := r.viewer.RequireLogin(); err != nil {
		return err
	}
	list := runList{Figure: scoring.RankingTitle(task.Spec)}
	if task.Campaign.Role.TeamID != 0 {
		if list.Runs, list.Paging, err = r.Runs.List(r, r.viewer, r.task(), r.page()); err != nil {
			return err
		}
	}
	return render(r, "runs", heading{Title: "Your runs", Task: &task, Tab: "runs"}, list)
}

func showAllRuns(r *request) error {
	h, err := r.organizerHeading("Runs", "runs")
	if err != nil {
		return err
	}
	runs, paging, err := r.Runs.ListAll(r, r.viewer, r.task(), r.page())
	if err != nil {
		return err
	}
	return render(r, "all-runs", h, runList{runs, paging, true, scoring.RankingTitle(h.Task.Spec)})
}
