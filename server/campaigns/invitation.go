package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Invitation describes the private campaign whose link has this secret. Anyone who has that may ask.
func (s *Service) Invitation(ctx context.Context, v contest.Viewer, secret string) (contest.CampaignView, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return contest.CampaignView{}, err
	}
	c, err := req.CampaignByInvitation(secret)
	if err != nil {
		return contest.CampaignView{}, err
	}
	return req.DescribeCampaign(c), nil
}

// Join lets the viewer into the private campaign whose link has this secret, and returns its slug.
func (s *Service) Join(ctx context.Context, v contest.Viewer, secret string) (slug string, err error) {
	if err := v.RequireLogin(); err != nil {
		return "", err
	}
	err = s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		c, err := req.CampaignByInvitation(secret)
		if err != nil {
			return err
		}
		if err := req.RequireOnRoster(c); err != nil {
			return err
		}
		slug = c.Slug
		return tx.AddPlace(c.ID, v.UserID)
	})
	return slug, err
}

// RenewInvitation makes a private campaign's old link useless. Those who have come in stay.
func (s *Service) RenewInvitation(ctx context.Context, v contest.Viewer, slug string) error {
	renew := func(_ *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		if !c.Private {
			return "", contest.Errorf(contest.Conflict, "Only a private campaign has a secret link.")
		}
		record := c.CampaignRecord
		record.Invitation = auth.NewSecret()
		return "Replaced the secret link of " + c.Slug, tx.SaveCampaign(&record)
	}
	return s.state.WriteCampaign(ctx, v, slug, renew)
}
