package web

import (
	"fmt"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

func showOrganize(r *request) error {
	if err := r.viewer.RequireOrganizer(); err != nil {
		return err
	}
	tasks, err := r.Tasks.List(r, r.viewer)
	if err != nil {
		return err
	}
	return render(r, "organize", heading{Title: "Tasks", Section: "tasks"}, taskList{tasks})
}

// organizerHeading is the heading of an organizer's page about a task.
func (r *request) organizerHeading(title, section string) (heading, error) {
	if err := r.viewer.RequireOrganizer(); err != nil {
		return heading{}, err
	}
	task, err := r.Tasks.Get(r, r.viewer, r.task())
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
	actions, paging, err := r.Accounts.AuditLog(r, r.viewer, r.page())
	if err != nil {
		return err
	}
	return render(r, "audit-log", heading{Title: "Audit log", Section: "log"}, auditLogPage{actions, paging})
}

func startPreview(r *request) error {
	viewer, err := r.Accounts.Preview(r, r.viewer, httpx.ID(r.form.Get("team")))
	if err == nil {
		r.setCookie(previewCookie, fmt.Sprint(viewer.TeamID), previewLife)
	}
	return r.done(err, r.next("/"), "")
}

func endPreview(r *request) error {
	r.clearCookie(previewCookie)
	return r.done(nil, r.next("/organize"), "")
}
