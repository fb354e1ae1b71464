package accounts

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// SetAdmin lets an admin give a person that role, or take it. An admin organizes every campaign.
func (s *Service) SetAdmin(ctx context.Context, v contest.Viewer, userID int64, admin bool) error {
	return s.state.WriteAsAdmin(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		user, err := findUser(req, userID)
		if err != nil || user.Admin == admin {
			return "", err
		}
		if err := keepAnAdmin(req, user); err != nil {
			return "", err
		}
		if admin {
			if err := mail.RequireOwnAddress(req, user); err != nil {
				return "", err
			}
			consequences := req.Unranking(userID, user.Name, req.Campaigns...)
			if len(req.Campaigns) > 1 {
				const power = "%s will be an admin, who sees every campaign's gold and can reset anyone's password."
				consequences = append(consequences, fmt.Sprintf(power, user.Name))
			}
			if err := req.RequireConfirmed(consequences...); err != nil {
				return "", err
			}
		}
		// With one campaign, its organizers are the admins, and nobody needs a second word.
		role := "organizer"
		if len(req.Campaigns) > 1 {
			role = "admin"
		}
		return contest.RoleEntry(userID, role, admin), tx.SetAdmin(userID, admin)
	})
}

// SetOrganizer lets an admin name one of a campaign's organizers, or take that role.
func (s *Service) SetOrganizer(
	ctx context.Context, v contest.Viewer, campaign string, userID int64, organizer bool,
) error {
	set := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		if err := req.Viewer.RequireAdmin(); err != nil {
			return "", err
		}
		user, err := findUser(req, userID)
		if err != nil || c.Places[userID].Organizer == organizer {
			return "", err
		}
		if organizer {
			if err := mail.RequireOwnAddress(req, user); err != nil {
				return "", err
			}
			if err := req.RequireConfirmed(req.Unranking(userID, user.Name, c)...); err != nil {
				return "", err
			}
		}
		did := contest.RoleEntry(userID, "organizer", organizer) + " in " + c.Slug
		return did, tx.SetOrganizer(c.ID, userID, organizer)
	}
	return s.state.WriteCampaign(ctx, v, campaign, set)
}
