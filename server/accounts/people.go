package accounts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// People lists for a campaign's organizers its people whose name or address holds search.
func (s *Service) People(
	ctx context.Context, v contest.Viewer, campaign, search string, page int,
) ([]contest.Person, contest.Paging, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	if err := validate.Line("search", &search, 0, 254); err != nil {
		return nil, contest.Paging{}, contest.AsInvalid(err)
	}
	users, err := usersOf(req, c)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	var found []contest.Person
	for _, user := range users {
		if validate.Contains(user.Name, search) || validate.Contains(user.Email, search) {
			found = append(found, describePerson(req, c, user))
		}
	}
	slices.SortFunc(found, comparePeople)
	found, paging := contest.PageOf(found, page, contest.PageSize)
	return found, paging, nil
}

// coversServer reports whether the viewer's lists of a campaign are those of the whole server.
func coversServer(req *state.Request, c *contest.Campaign) bool {
	return c.IsHome() && req.Viewer.Admin
}

func usersOf(req *state.Request, c *contest.Campaign) ([]store.User, error) {
	if coversServer(req, c) {
		return req.DB.Users()
	}
	return req.DB.UsersIn(c.ID)
}

// comparePeople puts organizers first, and then goes by name.
func comparePeople(a, b contest.Person) int {
	switch {
	case a.Organizer && !b.Organizer:
		return -1
	case b.Organizer && !a.Organizer:
		return 1
	}
	return cmp.Or(validate.CompareNames(a.Name, b.Name), strings.Compare(a.Email, b.Email))
}

// Teams lists for a campaign's organizers its teams whose name holds search.
func (s *Service) Teams(
	ctx context.Context, v contest.Viewer, campaign, search string, page int,
) ([]contest.TeamView, contest.Paging, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	if err := validate.Line("search", &search, 0, 254); err != nil {
		return nil, contest.Paging{}, contest.AsInvalid(err)
	}
	var found []*contest.Team
	for _, team := range c.Teams {
		if validate.Contains(team.Name, search) {
			found = append(found, team)
		}
	}
	found, paging := contest.PageOf(found, page, contest.PageSize)
	teams, err := withMembers(req, c, found)
	return teams, paging, err
}

// RemoveFromTeam takes a person out of their team, and renews its invitation so that they cannot walk back in.
func (s *Service) RemoveFromTeam(ctx context.Context, v contest.Viewer, campaign string, userID int64) error {
	remove := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		team := req.TeamByID[c.Places[userID].TeamID]
		if team == nil {
			return "", nil
		}
		if err := confirmLastMember(req, team.ID); err != nil {
			return "", err
		}
		return fmt.Sprintf("Removed account %d from team %s", userID, team.Name), Expel(tx, userID, *team)
	}
	return s.state.WriteCampaign(ctx, v, campaign, remove)
}

// RemovePerson lets an admin delete someone's account. Their teams keep their runs.
func (s *Service) RemovePerson(ctx context.Context, v contest.Viewer, userID int64) error {
	return s.state.WriteAsAdmin(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		if userID == v.UserID {
			return "", contest.Errorf(contest.Conflict, "Delete your own account from your account's page.")
		}
		user, err := findUser(req, userID)
		if err != nil {
			return "", err
		}
		fates, err := fatesOfTeams(req, req.TeamsOf(userID)...)
		if err != nil {
			return "", err
		}
		const forGood = "The account will be deleted for good. Its teams keep their runs."
		if err := req.RequireConfirmedBeyond(forGood, fates...); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Deleted account %d", userID)
		for _, teamID := range req.TeamsOf(userID) {
			did += " in team " + req.TeamName(teamID)
		}
		return did, s.deleteUser(req, tx, user)
	})
}

// RenameTeam changes the name and affiliation of one of a campaign's teams.
func (s *Service) RenameTeam(
	ctx context.Context, v contest.Viewer, campaign string, teamID int64, name, affiliation string,
) error {
	rename := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		old, err := c.Team(teamID)
		if err != nil {
			return "", err
		}
		team := *old
		if err := saveTeam(req, tx, &team, name, affiliation); err != nil {
			return "", err
		}
		if team.Name == old.Name && team.Affiliation == old.Affiliation {
			return "", nil
		}
		return fmt.Sprintf("Changed team %s to %s (%s)", old.Name, team.Name, team.Affiliation), nil
	}
	return s.state.WriteCampaign(ctx, v, campaign, rename)
}
