// Package announcements has the organizers' messages, which are the same for a task and for a whole campaign.
// Its functions run in a service's call, which has found the task or campaign and checked the viewer's role.
package announcements

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// Shown lists those on a scope's page, newest first. A task's page has its campaign's too.
func Shown(req *state.Request, scope contest.Scope) ([]contest.Announcement, error) {
	rows, err := req.DB.Announcements(scope)
	list := make([]contest.Announcement, len(rows))
	for i, row := range rows {
		list[i] = contest.Announcement{ID: row.ID, Body: row.Body, At: row.CreatedAt.UTC(), ToCampaign: row.TaskID == 0}
	}
	return list, err
}

// Own is Shown without those that a task has from its campaign.
func Own(req *state.Request, scope contest.Scope) ([]contest.Announcement, error) {
	list, err := Shown(req, scope)
	return slices.DeleteFunc(list, func(a contest.Announcement) bool { return a.ToCampaign && scope.TaskID != 0 }), err
}

// Post shows a message, and mails it to those who have passed the gate.
func Post(req *state.Request, tx *store.Tx, gate contest.Gate, body string) (did string, err error) {
	if err := validate.Text("announcement", &body, 1, 5000); err != nil {
		return "", contest.AsInvalid(err)
	}
	row := store.Announcement{Scope: store.Scope(gate.Scope), Body: body, CreatedAt: req.Now}
	if err := tx.AddAnnouncement(&row); err != nil {
		return "", err
	}
	did = fmt.Sprintf("Posted announcement %d in %s: %.200s", row.ID, gate.Name, body)
	return did, mail.TellAnnouncement(req, tx, row)
}

// Remove takes a message down, if it is still there.
func Remove(tx *store.Tx, gate contest.Gate, id int64) (did string, err error) {
	found, err := tx.DeleteAnnouncement(gate.Scope, id)
	if err != nil || !found {
		return "", err
	}
	return fmt.Sprintf("Removed announcement %d from %s", id, gate.Name), nil
}
