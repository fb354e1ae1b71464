package accounts

import (
	"context"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// describePerson gives a person as they are in one campaign.
func describePerson(req *state.Request, c *contest.Campaign, user store.User) contest.Person {
	place := c.Places[user.ID]
	return contest.Person{
		ID: user.ID, Name: user.Name, Email: user.Email, Organizer: place.Organizer || user.Admin, Admin: user.Admin,
		Team: req.TeamName(place.TeamID), Verified: user.Verified,
	}
}

func withMembers(req *state.Request, c *contest.Campaign, rows []*contest.Team) ([]contest.TeamView, error) {
	teams := make([]contest.TeamView, len(rows))
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
		teams[i] = contest.TeamView{
			ID: row.ID, Name: row.Name, Affiliation: row.Affiliation, Campaign: c.Name(), Invitation: row.Invitation,
			Members: []contest.Person{},
		}
	}
	members, err := req.DB.Members(ids...)
	for _, member := range members {
		team := &teams[slices.Index(ids, member.TeamID)]
		team.Members = append(team.Members, describePerson(req, c, member.User))
	}
	return teams, err
}

// MyTeam returns the viewer's team in a campaign, or nil if they have none.
func (s *Service) MyTeam(ctx context.Context, v contest.Viewer, campaign string) (*contest.TeamView, error) {
	if err := v.RequireLogin(); err != nil {
		return nil, err
	}
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	team := req.TeamByID[req.Role(c).TeamID]
	if team == nil {
		return nil, nil
	}
	teams, err := withMembers(req, c, []*contest.Team{team})
	if err != nil {
		return nil, err
	}
	mine := &teams[0]
	removable, err := req.DB.LaterMembers(v.UserID, team.ID)
	for i, member := range mine.Members {
		mine.Members[i].Removable = slices.Contains(removable, member.ID)
	}
	return mine, err
}

// saveTeam gives a team its name and affiliation, if no other team in its campaign has a name like it.
func saveTeam(req *state.Request, tx *store.Tx, team *contest.Team, name, affiliation string) error {
	stored := contest.TeamView{Name: team.Name, Affiliation: team.Affiliation}
	if err := req.RequireUnchanged(stored.Snapshot()); err != nil {
		return err
	}
	problems := errors.Join(
		validate.Line("team's name", &name, 1, 60),
		validate.Line("affiliation", &affiliation, 0, 200),
	)
	if problems != nil {
		return contest.AsInvalid(problems)
	}
	if err := req.CampaignByID(team.CampaignID).NameTeam(team, name); err != nil {
		return err
	}
	team.Affiliation = affiliation
	return tx.SaveTeam(team)
}

// changeOwnTeam runs do in a transaction, on a copy of the viewer's team in a campaign.
func (s *Service) changeOwnTeam(
	ctx context.Context, v contest.Viewer, campaign string, do func(*state.Request, *store.Tx, contest.Team) error,
) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		c, err := req.Campaign(campaign)
		if err != nil {
			return err
		}
		team, err := req.OwnTeam(c)
		if err != nil {
			return err
		}
		return do(req, tx, team)
	})
}

// CreateTeam makes a team in a campaign, with the viewer in it.
func (s *Service) CreateTeam(ctx context.Context, v contest.Viewer, campaign, name, affiliation string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		c, err := req.Campaign(campaign)
		if err != nil {
			return err
		}
		if err := req.RequireOnRoster(c); err != nil {
			return err
		}
		if err := req.RequireNoTeam(c); err != nil {
			return err
		}
		team := &contest.Team{CampaignID: c.ID, Invitation: auth.NewSecret(), CreatedAt: req.Now}
		if err := saveTeam(req, tx, team, name, affiliation); err != nil {
			return err
		}
		if err := inheritRefusals(req, tx, team); err != nil {
			return err
		}
		return tx.JoinTeam(v.UserID, team)
	})
}

// EditTeam changes the name and affiliation of the viewer's team.
func (s *Service) EditTeam(ctx context.Context, v contest.Viewer, campaign, name, affiliation string) error {
	return s.changeOwnTeam(ctx, v, campaign, func(req *state.Request, tx *store.Tx, team contest.Team) error {
		return saveTeam(req, tx, &team, name, affiliation)
	})
}

// RenewInvitation makes the team's old link useless.
func (s *Service) RenewInvitation(ctx context.Context, v contest.Viewer, campaign string) error {
	return s.changeOwnTeam(ctx, v, campaign, func(_ *state.Request, tx *store.Tx, team contest.Team) error {
		team.Invitation = auth.NewSecret()
		return tx.SaveTeam(&team)
	})
}

// inheritRefusals refuses a new team wherever its founder is refused, so that organizers can admit it.
func inheritRefusals(req *state.Request, tx *store.Tx, team *contest.Team) error {
	refusals, err := tx.Refusals(req.Viewer.UserID)
	if err != nil {
		return err
	}
	for _, scope := range refusals {
		if scope.CampaignID != team.CampaignID {
			continue
		}
		if err := tx.SetEnrolment(scope, team.ID, contest.EnrolmentRefused, req.Now); err != nil {
			return err
		}
	}
	return nil
}
