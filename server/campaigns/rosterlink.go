package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

var errSpentLink = contest.Errorf(contest.NotFound,
	"This link has been used, or is no longer valid. If it was you who used it, log in. If not, ask the organizers.")

// A RosterInvitation is what the holder of a person's one-time link is told.
type RosterInvitation struct {
	Campaign contest.CampaignView
	// Address is the one that the link was made for.
	Address string
}

// findLink returns the entry whose link has this secret and can still be used, with its campaign.
func findLink(req *state.Request, secret string) (*contest.RosterEntry, *contest.Campaign, error) {
	if validate.Line("link", &secret, 1, 100) != nil {
		return nil, nil, errSpentLink
	}
	entry, err := req.DB.RosterEntryBySecret(secret)
	if err != nil {
		return nil, nil, err
	}
	if entry == nil {
		return nil, nil, errSpentLink
	}
	c := req.CampaignByID(entry.CampaignID)
	if c == nil || c.Registration != contest.RegistrationRoster {
		return nil, nil, errSpentLink
	}
	owner, err := req.DB.UserByEmail(entry.Address)
	if err != nil || owner == nil || owner.ID == req.Viewer.UserID {
		return entry, c, err
	}
	// An entry admits one account, and the owner of its address may have come in without the link.
	if _, inside := c.Places[owner.ID]; inside && owner.Verified {
		return nil, nil, errSpentLink
	}
	return entry, c, nil
}

// RosterInvitation describes the one-time link that has this secret. Anyone who has that may ask.
func (s *Service) RosterInvitation(ctx context.Context, v contest.Viewer, secret string) (*RosterInvitation, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	entry, c, err := findLink(req, secret)
	if err != nil {
		return nil, err
	}
	return &RosterInvitation{req.DescribeCampaign(c), entry.Address}, nil
}

// JoinByRoster admits the viewer as the person whose one-time link has this secret, and returns the campaign's name.
// It verifies no address, since anyone may have been handed the link.
func (s *Service) JoinByRoster(ctx context.Context, v contest.Viewer, secret string) (campaign string, err error) {
	if err := v.RequireLogin(); err != nil {
		return "", err
	}
	err = s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		entry, c, err := findLink(req, secret)
		if err != nil {
			return err
		}
		if err := requireNoOtherEntry(req, c, entry); err != nil {
			return err
		}
		// The link stays spent even if the account is deleted.
		entry.UserID, entry.Secret = v.UserID, auth.NewSecret()
		if err := tx.UpdateRosterEntry(*entry); err != nil {
			return err
		}
		campaign = c.Name()
		return tx.AddPlace(c.ID, v.UserID)
	})
	return campaign, err
}

// requireNoOtherEntry keeps those who need no link from spending another's.
func requireNoOtherEntry(req *state.Request, c *contest.Campaign, entry *contest.RosterEntry) error {
	user := req.Account
	entries, err := req.DB.RosterFor(c.ID, user)
	if err != nil {
		return err
	}
	standing, own := entries.StandingOf(user.ID, user.Email, user.Verified)
	if req.Role(c).Organizer || standing.Admits() && own != nil && own.ID != entry.ID {
		const problem = "You are in already, and this link is for %s. It has not been used."
		return contest.Errorf(contest.Conflict, problem, entry.Address)
	}
	return nil
}
