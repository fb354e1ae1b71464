package tasks

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

func announcementsOf(req *state.Request, t *contest.Task) ([]contest.Announcement, error) {
	rows, err := req.DB.Announcements(t.ID)
	list := make([]contest.Announcement, len(rows))
	for i, row := range rows {
		list[i] = contest.Announcement{ID: row.ID, Body: row.Body, At: row.CreatedAt.UTC()}
	}
	return list, err
}

// Announce puts a message on a task's page.
func (s *Service) Announce(ctx context.Context, v contest.Viewer, slug, body string) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if err := validate.Text("announcement", &body, 1, 5000); err != nil {
			return "", contest.AsInvalid(err)
		}
		row := store.Announcement{TaskID: t.ID, Body: body, CreatedAt: req.Now}
		if err := tx.AddAnnouncement(&row); err != nil {
			return "", err
		}
		err := mail.TellAnnouncement(req, tx, t, row)
		return fmt.Sprintf("Posted announcement %d in %s: %.200s", row.ID, t.Slug, body), err
	})
}

// RemoveAnnouncement takes a message off a task's page.
func (s *Service) RemoveAnnouncement(ctx context.Context, v contest.Viewer, slug string, id int64) error {
	return s.state.WriteTask(ctx, v, slug, func(_ *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		found, err := tx.DeleteAnnouncement(t.ID, id)
		if err != nil || !found {
			return "", err
		}
		return fmt.Sprintf("Removed announcement %d from %s", id, t.Slug), nil
	})
}
