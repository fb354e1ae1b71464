package web

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/exchange"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

func showDesk(r *request) error {
	desk, err := r.contest.Desk(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	return render(r, "desk", heading{"Desk", &desk.Task, "organize", "desk"}, desk)
}

func (r *request) doneAtDesk(err error, notice string) error {
	return r.done(err, "/organize/tasks/"+r.task(), notice)
}

func announce(r *request) error {
	return r.doneAtDesk(r.contest.Announce(r, r.viewer, r.task(), r.form.Get("body")), "The announcement is on the task’s page.")
}

func removeAnnouncement(r *request) error {
	return r.doneAtDesk(r.contest.RemoveAnnouncement(r, r.viewer, r.task(), r.id()), "The announcement is removed.")
}

func decideEnrolment(r *request) error {
	return r.doneAtDesk(r.contest.DecideEnrolment(r, r.viewer, r.task(), r.id(), exchange.Checked(r.form, "approve")), "Saved.")
}

func renewCode(r *request) error {
	return r.doneAtDesk(r.contest.RenewCode(r, r.viewer, r.task()), "The old code no longer works.")
}

func grant(r *request) error {
	g := contest.Grant{Phase: r.form.Get("phase"), TeamID: number(r.form.Get("team"))}
	runs, err := strconv.Atoi(cmp.Or(strings.TrimSpace(r.form.Get("runs")), "0"))
	if err != nil {
		return contest.Errorf(contest.Invalid, "Extra runs are a whole number.")
	}
	closes, err := optionalTime(r.form.Get("closes"))
	if err != nil {
		return contest.AsInvalid(err)
	}
	g.Runs, g.Closes = runs, closes.Stored()
	return r.doneAtDesk(r.contest.Grant(r, r.viewer, r.task(), g), "Saved.")
}

func optionalTime(text string) (*taskfile.Time, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	return taskfile.ParseTime(text)
}

func publish(r *request) error {
	return r.doneAtDesk(r.contest.Publish(r, r.viewer, r.task(), r.http.Param("phase")), "The results are public.")
}

func releaseGold(r *request) error {
	return r.doneAtDesk(r.contest.ReleaseGold(r, r.viewer, r.task(), exchange.Checked(r.form, "release")), "Saved.")
}

func downloadPaperKit(r *request) error {
	return r.sendStream(r.contest.PaperKit(r, r.viewer, r.task(), r.http.Param("phase")))
}

func downloadArchive(r *request) error {
	return r.sendStream(r.contest.Archive(r, r.viewer, r.task(), r.http.Param("phase")))
}
