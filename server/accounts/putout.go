package accounts

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// PutOut makes a person an outsider to a private campaign again. It renews each link by which they could walk back in.
func (s *Service) PutOut(ctx context.Context, v contest.Viewer, campaign string, userID int64) error {
	putOut := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		place, isInside := c.Places[userID]
		switch {
		case !c.Private:
			return "", contest.Errorf(contest.Conflict, "Only a private campaign can put someone out.")
		case !isInside:
			return "", contest.Errorf(contest.NotFound, "There is no such person.")
		}
		user, err := findUser(req, userID)
		if err != nil {
			return "", err
		}
		if place.Organizer || user.Admin {
			return "", contest.Errorf(contest.Conflict, "An organizer stays until an admin has taken that role.")
		}
		if err := confirmPuttingOut(req, user, place); err != nil {
			return "", err
		}
		if err := renewLinks(tx, c); err != nil {
			return "", err
		}
		if place.TeamID != 0 {
			if err := leave(tx, userID, place.TeamID); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("Removed account %d from campaign %s", userID, c.Slug), tx.DeletePlace(c.ID, userID)
	}
	return s.state.WriteCampaign(ctx, v, campaign, putOut)
}

func confirmPuttingOut(req *state.Request, user *store.User, place contest.Place) error {
	consequences := []string{
		user.Name + " will lose sight of the campaign, and of any team and runs in it.",
		"The campaign will get a new secret link, and so will each of its teams. " +
			"Whoever has yet to come in needs the new one.",
	}
	fate, err := fateOfTeam(req, place.TeamID)
	if err != nil {
		return err
	}
	if fate != "" {
		consequences = append(consequences, fate)
	}
	return req.RequireConfirmed(consequences...)
}

// renewLinks renews every team's too, since a former organizer has seen them all.
func renewLinks(tx *store.Tx, c *contest.Campaign) error {
	for _, known := range c.Teams {
		team := *known
		team.Invitation = auth.NewSecret()
		if err := tx.SaveTeam(&team); err != nil {
			return err
		}
	}
	record := c.CampaignRecord
	record.Invitation = auth.NewSecret()
	return tx.SaveCampaign(&record)
}
