package web

import (
	"cmp"
	"fmt"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

func showOrganize(r *request) error {
	if _, err := r.Campaigns.Organized(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	tasks, err := r.Tasks.ListIn(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	return render(r, "organize", heading{Title: "Tasks", Section: "tasks"}, taskList{tasks})
}

// organizerHeading is the heading of an organizer's page about a task.
func (r *request) organizerHeading(title, section string) (heading, error) {
	task, err := r.Tasks.Organized(r, r.viewer, r.task())
	if err != nil {
		return heading{}, err
	}
	return heading{Title: title, Task: &task, Tab: "organize", Section: section}, nil
}

type auditLogPage struct {
	Actions []accounts.Action
	contest.Paging
}

func showAuditLog(r *request) error {
	actions, paging, err := r.Accounts.AuditLog(r, r.viewer, r.campaign(), r.page())
	if err != nil {
		return err
	}
	return render(r, "audit-log", heading{Title: "Audit log", Section: "log"}, auditLogPage{actions, paging})
}

func startPreview(r *request) error {
	viewer, err := r.Accounts.Preview(r, r.viewer, httpx.ID(r.form.Get("team")))
	if err == nil {
		r.setCookie(previewCookie, fmt.Sprint(viewer.Preview.TeamID), previewLife)
	}
	return r.done(err, r.next(cmp.Or(r.inCampaign(""), "/")), "")
}

func endPreview(r *request) error {
	campaigns, err := r.Campaigns.List(r, r.viewer)
	// The previewer may have gone on to a campaign that they do not organize.
	to := "/organize"
	for _, c := range campaigns {
		if r.viewer.Previewing() && c.Role.Inside {
			to = c.Path() + "/organize"
		}
	}
	r.clearCookie(previewCookie)
	return r.done(err, r.next(to), "")
}
