package contest

import (
	"context"
	"fmt"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// An Announcement is a message in Markdown from the organizers.
type Announcement struct {
	ID   int64     `json:"id"`
	Body string    `json:"body"`
	At   time.Time `json:"at"`
}

func (s *scene) announcements(t *task) ([]Announcement, error) {
	rows, err := s.db.Announcements(t.ID)
	list := make([]Announcement, len(rows))
	for i, row := range rows {
		list[i] = Announcement{row.ID, row.Body, row.CreatedAt.UTC()}
	}
	return list, err
}

// Announce puts a message on a task's page.
func (c *Contest) Announce(ctx context.Context, v Viewer, slug, body string) error {
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		if err := typed.Text("announcement", &body, 1, 5000); err != nil {
			return "", AsInvalid(err)
		}
		row := store.Announcement{TaskID: t.ID, Body: body, CreatedAt: s.now}
		err := tx.AddAnnouncement(&row)
		return fmt.Sprintf("Posted announcement %d in %s: %.200s", row.ID, t.Slug, body), err
	})
}

// RemoveAnnouncement takes a message off a task's page.
func (c *Contest) RemoveAnnouncement(ctx context.Context, v Viewer, slug string, id int64) error {
	return c.organizeTask(ctx, v, slug, func(_ *scene, tx *store.Tx, t *task) (string, error) {
		found, err := tx.DeleteAnnouncement(t.ID, id)
		if err != nil || !found {
			return "", err
		}
		return fmt.Sprintf("Removed announcement %d from %s", id, t.Slug), nil
	})
}
