package web

import "github.com/ddiboard/ddiboard/server/contest"

type taskList struct {
	Tasks []contest.Task
}

type homePage struct {
	taskList
	Leaders map[string]*contest.Leader
}

func showHome(r *request) error {
	tasks, err := r.contest.Tasks(r, r.viewer)
	if err != nil {
		return err
	}
	leaders, err := r.contest.Leaders(r, r.viewer, tasks)
	if err != nil {
		return err
	}
	return render(r, "home", heading{Title: "Shared tasks"}, homePage{taskList{tasks}, leaders})
}
