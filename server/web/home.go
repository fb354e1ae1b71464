package web

import "github.com/ddiboard/ddiboard/server/contest"

type taskList struct {
	Tasks []contest.Task
}

func showHome(r *request) error {
	tasks, err := r.contest.Tasks(r, r.viewer)
	if err != nil {
		return err
	}
	return render(r, "home", heading{Title: "Shared tasks"}, taskList{tasks})
}
