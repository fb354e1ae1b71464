package web

import (
	"fmt"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type organizePage struct {
	taskList
	// Waiting counts the teams that ask to take part in the whole campaign.
	Waiting       int
	Announcements []contest.Announcement
}

func showOrganize(r *request) error {
	list, err := r.Campaigns.Enrolments(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	front, err := r.Campaigns.Front(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	page := organizePage{Announcements: front.Announcements}
	if list.Registration.EnrolsTeams() {
		page.Waiting = contest.CountPending(list.Enrolments)
	}
	if page.Tasks, err = r.Tasks.ListIn(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	return render(r, "organize", heading{Title: "Tasks", Section: "tasks"}, page)
}

// An announcementDesk is where organizers of a task or a campaign post and remove announcements.
type announcementDesk struct {
	*layout
	// At is how the addresses of its forms begin.
	At            string
	Announcements []contest.Announcement
}

// AnnouncementDesk is the data of that part of a page.
func (l *layout) AnnouncementDesk(at string, posted []contest.Announcement) announcementDesk {
	return announcementDesk{l, at, posted}
}

func announceToCampaign(r *request) error {
	err := r.Campaigns.Announce(r, r.viewer, r.campaign(), r.form.Get("body"))
	return r.done(err, r.inCampaign("/organize"), "The announcement is on the front page, and on every task’s.")
}

func removeCampaignAnnouncement(r *request) error {
	err := r.Campaigns.RemoveAnnouncement(r, r.viewer, r.campaign(), r.id())
	return r.done(err, r.inCampaign("/organize"), "The announcement is removed.")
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
	return r.done(err, r.next(r.frontPage()), "")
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
