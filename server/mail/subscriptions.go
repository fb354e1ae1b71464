package mail

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Settings are what a person's account has to do with mail.
type Settings struct {
	// BlocksUploads says that they must verify their address first.
	BlocksUploads bool
	// Subscriptions has one for each campaign in which they have a team.
	Subscriptions []Subscription
}

// A Subscription says whether a person takes a campaign's announcements by mail.
type Subscription struct {
	Campaign   contest.CampaignView
	Subscribed bool
}

// Settings returns the viewer's, or nil while mail is off.
func (s *Service) Settings(ctx context.Context, v contest.Viewer) (*Settings, error) {
	on, err := s.On(ctx)
	if err != nil || !on || !v.LoggedIn() {
		return nil, err
	}
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	user, err := req.DB.User(v.UserID)
	if err != nil || user == nil {
		return nil, err
	}
	settings := &Settings{BlocksUploads: user.AwaitsVerification()}
	for _, c := range req.Campaigns {
		if c.Places[v.UserID].TeamID == 0 {
			continue
		}
		subscribed, err := req.DB.Subscribed(v.UserID, c.ID)
		if err != nil {
			return nil, err
		}
		settings.Subscriptions = append(settings.Subscriptions, Subscription{req.DescribeCampaign(c), subscribed})
	}
	return settings, nil
}

// Subscribe says whether the viewer takes a campaign's announcements by mail.
func (s *Service) Subscribe(ctx context.Context, v contest.Viewer, campaign string, subscribed bool) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		c, err := req.Campaign(campaign)
		if err != nil {
			return err
		}
		return tx.SetSubscribed(v.UserID, c.ID, subscribed)
	})
}

// unsubscribeSecret needs no login and never expires, so it can do nothing but unsubscribe.
func (s *Service) unsubscribeSecret(userID, campaignID int64) string {
	whose := fmt.Sprintf("%d-%d-", userID, campaignID)
	return whose + s.state.Key.DeriveSecret("unsubscribe "+whose)
}

func (s *Service) readUnsubscribeSecret(secret string) (userID, campaignID int64, err error) {
	_, err = fmt.Sscanf(secret, "%d-%d-", &userID, &campaignID)
	if err != nil || !auth.SameSecret(secret, s.unsubscribeSecret(userID, campaignID)) {
		const words = "This link is not whole. You can also stop announcements on your account's page."
		return 0, 0, contest.Errorf(contest.NotFound, words)
	}
	return userID, campaignID, nil
}

// CheckUnsubscribeLink says whether Unsubscribe would take this secret.
func (s *Service) CheckUnsubscribeLink(secret string) error {
	_, _, err := s.readUnsubscribeSecret(secret)
	return err
}

// Unsubscribe ends the announcements whose mail had this secret.
func (s *Service) Unsubscribe(ctx context.Context, secret string) error {
	userID, campaignID, err := s.readUnsubscribeSecret(secret)
	if err != nil {
		return err
	}
	return s.state.Write(ctx, contest.Viewer{}, func(req *state.Request, tx *store.Tx) error {
		user, err := tx.User(userID)
		if err != nil || user == nil || req.CampaignByID(campaignID) == nil {
			return err
		}
		return tx.SetSubscribed(userID, campaignID, false)
	})
}
