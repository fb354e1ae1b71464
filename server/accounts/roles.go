package accounts

import (
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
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
			if err := confirmUnranking(req, user, req.Campaigns...); err != nil {
				return "", err
			}
		}
		return roleInWords(userID, admin), tx.SetAdmin(userID, admin)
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
			if err := confirmUnranking(req, user, c); err != nil {
				return "", err
			}
		}
		return roleInWords(userID, organizer) + " in " + c.Slug, tx.SetOrganizer(c.ID, userID, organizer)
	}
	return s.state.WriteCampaign(ctx, v, campaign, set)
}

func roleInWords(userID int64, given bool) string {
	if given {
		return fmt.Sprintf("Made account %d an organizer", userID)
	}
	return fmt.Sprintf("Took the organizer's role from account %d", userID)
}

// confirmUnranking asks before any of a person's teams in these campaigns gets its first organizer.
func confirmUnranking(req *state.Request, user *store.User, campaigns ...*contest.Campaign) error {
	var consequences []string
	for _, c := range campaigns {
		teamID := c.Places[user.ID].TeamID
		if teamID == 0 || slices.Contains(c.OrganizerTeams, teamID) {
			continue
		}
		const unranked = "Team %s will be unranked in blind phases, since its member %s will see the test gold."
		consequences = append(consequences, fmt.Sprintf(unranked, req.TeamName(teamID), user.Name))
	}
	if len(consequences) == 0 {
		return nil
	}
	const lasting = "Taking the role back does not undo that in a phase to which the team has sent a run meanwhile, " +
		"or that has been published."
	return req.RequireConfirmed(append(consequences, lasting)...)
}
