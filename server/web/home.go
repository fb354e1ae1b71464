package web

import (
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

type taskList struct {
	Tasks []contest.TaskView
}

type homePage struct {
	taskList
	Leaders map[string]*leaderboard.Leader
	Front   *campaigns.Front
	// Others are the campaigns that the home page lists.
	Others []contest.CampaignView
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
	page := homePage{taskList: taskList{tasks}, Leaders: leaders}
	if page.Front, err = r.Campaigns.Front(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	if !page.Front.Home {
		return render(r, "home", heading{}, page)
	}
	all, err := r.Campaigns.List(r, r.viewer)
	if err != nil {
		return err
	}
	page.Others = all[1:]
	return render(r, "home", heading{Title: "Shared tasks"}, page)
}
