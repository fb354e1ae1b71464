package campaigns

import (
	"bytes"
	"context"
	"image"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

const (
	// MaxLogoSize is in bytes, and maxLogoSide in pixels.
	MaxLogoSize = 1 << 20
	maxLogoSide = 4000
)

// ErrLogoTooLarge refuses a logo of more than MaxLogoSize.
var ErrLogoTooLarge = contest.Errorf(contest.TooLarge,
	"A logo may have at most %d MiB, and %d pixels a side.", MaxLogoSize>>20, maxLogoSide)

// Logo returns a campaign's logo, which is a PNG or a JPEG, to anyone who sees the campaign.
func (s *Service) Logo(ctx context.Context, v contest.Viewer, campaign string) (*contest.File, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	logo, err := req.DB.CampaignLogo(c.ID)
	if err != nil {
		return nil, err
	}
	if logo == nil {
		return nil, contest.Errorf(contest.NotFound, "There is no logo.")
	}
	return &contest.File{ContentType: logo.ContentType, Data: logo.Data}, nil
}

// SetLogo gives a campaign a logo in place of any other.
func (s *Service) SetLogo(ctx context.Context, v contest.Viewer, campaign string, data []byte) error {
	set := func(_ *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		picture, format, err := image.DecodeConfig(bytes.NewReader(data))
		if err != nil || format != "png" && format != "jpeg" {
			return "", contest.Errorf(contest.Invalid, "A logo is a PNG or JPEG picture, and this file is neither.")
		}
		if len(data) > MaxLogoSize || max(picture.Width, picture.Height) > maxLogoSide {
			return "", ErrLogoTooLarge
		}
		logo := store.CampaignLogo{CampaignID: c.ID, ContentType: "image/" + format, Data: data}
		return "Set the logo", tx.SaveCampaignLogo(&logo)
	}
	return s.state.WriteCampaign(ctx, v, campaign, set)
}

// DeleteLogo removes a campaign's logo.
func (s *Service) DeleteLogo(ctx context.Context, v contest.Viewer, campaign string) error {
	remove := func(_ *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		if has, err := tx.HasLogo(c.ID); err != nil || !has {
			return "", err
		}
		return "Removed the logo", tx.DeleteCampaignLogo(c.ID)
	}
	return s.state.WriteCampaign(ctx, v, campaign, remove)
}
