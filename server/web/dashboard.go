package web

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// A dashboardPage is where organizers run a task. Its tab is labelled "Desk".
type dashboardPage struct {
	*tasks.Desk
	// Waiting counts the teams that ask to take part.
	Waiting int
	// TestOut says that a phase on the test split has opened.
	TestOut bool
	Review  *contest.Review
}

func showDashboard(r *request) error {
	desk, err := r.Tasks.Desk(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	page := dashboardPage{Desk: desk, Waiting: contest.CountPending(desk.Enrolments)}
	if page.Review, err = r.Runs.Review(r, r.viewer, r.task()); err != nil {
		return err
	}
	for _, phase := range desk.Task.Phases {
		if phase.Split == corpus.Test && phase.State != contest.Upcoming {
			page.TestOut = true
		}
	}
	return render(r, "dashboard", heading{"Desk", &desk.Task, "organize", "desk"}, page)
}

func (r *request) doneWithDashboard(err error, notice string) error {
	return r.done(err, "/organize/tasks/"+r.task(), notice)
}

func announce(r *request) error {
	err := r.Tasks.Announce(r, r.viewer, r.task(), r.form.Get("body"))
	return r.doneWithDashboard(err, "The announcement is on the task’s page.")
}

func removeAnnouncement(r *request) error {
	err := r.Tasks.RemoveAnnouncement(r, r.viewer, r.task(), r.id())
	return r.doneWithDashboard(err, "The announcement is removed.")
}

func decideEnrolment(r *request) error {
	// The list shows the outcome, and the next request is beside it.
	err := r.Tasks.DecideEnrolment(r, r.viewer, r.task(), r.id(), httpx.Checked(r.form.Get("approve")))
	return r.done(err, "/organize/tasks/"+r.task()+"#enrolment", "")
}

func renewCode(r *request) error {
	return r.doneWithDashboard(r.Tasks.RenewCode(r, r.viewer, r.task()), "The old code no longer works.")
}

// A grantForm gives a team extra runs or time or, if Remove is set, takes one of them back.
type grantForm struct {
	Team                int64
	Phase, Runs, Closes string
	Remove              tasks.GrantPart
}

func grant(r *request) error {
	form := httpx.BindForm[grantForm](r.form)
	if form.Remove != "" {
		err := r.Tasks.RemoveGrant(r, r.viewer, r.task(), form.Phase, form.Team, form.Remove)
		return r.doneWithDashboard(err, fmt.Sprintf("Removed the team’s extra %s in that phase.", form.Remove))
	}
	runs, err := strconv.Atoi(cmp.Or(strings.TrimSpace(form.Runs), "0"))
	if err != nil {
		return contest.Errorf(contest.Invalid, "Extra runs are a whole number.")
	}
	closes, err := optionalTime(form.Closes)
	if err != nil {
		return contest.AsInvalid(err)
	}
	g := tasks.Grant{Phase: form.Phase, TeamID: form.Team, Runs: runs, Closes: closes.Stored()}
	return r.doneWithDashboard(r.Tasks.Grant(r, r.viewer, r.task(), g), "The grant is saved.")
}

func optionalTime(text string) (*taskfile.Time, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	return taskfile.ParseTime(text)
}

func publish(r *request) error {
	err := r.Tasks.Publish(r, r.viewer, r.task(), r.http.Param("phase"))
	return r.doneWithDashboard(err, "The results are published.")
}

func releaseGold(r *request) error {
	release, notice := httpx.Checked(r.form.Get("release")), "The test gold is no longer offered."
	if release {
		notice = "The test gold is among the downloads of all who can take part."
	}
	return r.doneWithDashboard(r.Tasks.ReleaseGold(r, r.viewer, r.task(), release), notice)
}

func downloadPaperKit(r *request) error {
	return r.sendStream(r.Leaderboard.PaperKit(r, r.viewer, r.task(), r.http.Param("phase")))
}

func downloadArchive(r *request) error {
	return r.sendStream(r.Leaderboard.Archive(r, r.viewer, r.task(), r.http.Param("phase")))
}
