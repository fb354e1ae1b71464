package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/server/announcements"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Announce puts a message on a campaign's front page, and on the pages of all its tasks.
func (s *Service) Announce(ctx context.Context, v contest.Viewer, slug, body string) error {
	post := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		return announcements.Post(req, tx, c.Gate(), body)
	}
	return s.state.WriteCampaign(ctx, v, slug, post)
}

// RemoveAnnouncement takes a message off all those pages.
func (s *Service) RemoveAnnouncement(ctx context.Context, v contest.Viewer, slug string, id int64) error {
	remove := func(_ *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		return announcements.Remove(tx, c.Gate(), id)
	}
	return s.state.WriteCampaign(ctx, v, slug, remove)
}
