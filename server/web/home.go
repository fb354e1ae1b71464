package web

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

type taskList struct {
	Tasks []contest.TaskView
}

type homePage struct {
	taskList
	Leaders map[string]*leaderboard.Leader
}

func showHome(r *request) error {
	tasks, err := r.Tasks.ListIn(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	leaders, err := r.Leaderboard.Leaders(r, r.viewer, tasks)
	if err != nil {
		return err
	}
	return render(r, "home", heading{Title: "Shared tasks"}, homePage{taskList{tasks}, leaders})
}
