package tasks

import (
	"context"

	"github.com/ddiboard/ddiboard/server/announcements"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Announce puts a message on a task's page.
func (s *Service) Announce(ctx context.Context, v contest.Viewer, slug, body string) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		return announcements.Post(req, tx, t.Gate(), body)
	})
}

// RemoveAnnouncement takes a message off a task's page.
func (s *Service) RemoveAnnouncement(ctx context.Context, v contest.Viewer, slug string, id int64) error {
	return s.state.WriteTask(ctx, v, slug, func(_ *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		return announcements.Remove(tx, t.Gate(), id)
	})
}
