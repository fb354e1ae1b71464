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

// People lists for organizers the accounts whose name or address holds search.
func (s *Service) People(
	ctx context.Context, v contest.Viewer, search string, page int,
) ([]contest.Person, contest.Paging, error) {
	if err := v.RequireOrganizer(); err != nil {
		return nil, contest.Paging{}, err
	}
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	if err := validate.Line("search", &search, 0, 254); err != nil {
		return nil, contest.Paging{}, contest.AsInvalid(err)
	}
	users, err := req.DB.Users()
	if err != nil {
		return nil, contest.Paging{}, err
	}
	var found []contest.Person
	for _, user := range users {
		if validate.Contains(user.Name, search) || validate.Contains(user.Email, search) {
			found = append(found, describePerson(req, user))
		}
	}
	slices.SortFunc(found, comparePeople)
	found, paging := contest.PageOf(found, page, contest.PageSize)
	return found, paging, nil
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

// Teams lists for organizers the teams whose name holds search.
func (s *Service) Teams(
	ctx context.Context, v contest.Viewer, search string, page int,
) ([]contest.TeamView, contest.Paging, error) {
	if err := v.RequireOrganizer(); err != nil {
		return nil, contest.Paging{}, err
	}
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	if err := validate.Line("search", &search, 0, 254); err != nil {
		return nil, contest.Paging{}, contest.AsInvalid(err)
	}
	var found []contest.Team
	for _, team := range req.Teams {
		if validate.Contains(team.Name, search) {
			found = append(found, team)
		}
	}
	found, paging := contest.PageOf(found, page, contest.PageSize)
	teams, err := withMembers(req, found)
	return teams, paging, err
}

// SetOrganizer gives a person the organizer's role, or takes it.
func (s *Service) SetOrganizer(ctx context.Context, v contest.Viewer, userID int64, organizer bool) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	return s.state.WriteAudited(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		user, err := findUser(req, userID)
		if err != nil || user.Organizer == organizer {
			return "", err
		}
		if err := keepAnOrganizer(req, user); err != nil {
			return "", err
		}
		if organizer {
			if err := confirmUnranking(req, user); err != nil {
				return "", err
			}
		}
		did := "Made account %d an organizer"
		if !organizer {
			did = "Took the organizer's role from account %d"
		}
		return fmt.Sprintf(did, userID), tx.SetOrganizer(userID, organizer)
	})
}

// confirmUnranking asks before a team gets its first organizer.
func confirmUnranking(req *state.Request, user *store.User) error {
	if user.TeamID == 0 || slices.Contains(req.OrganizerTeams, user.TeamID) {
		return nil
	}
	return req.RequireConfirmed(
		fmt.Sprintf("Team %s will be unranked in blind phases, since its member %s will see the test gold.",
			req.TeamName(user.TeamID), user.Name),
		"Taking the role back does not undo that in a phase to which the team has sent a run meanwhile, "+
			"or that has been published.")
}

// RemoveFromTeam takes a person out of their team, and renews its invitation so that they cannot walk back in.
func (s *Service) RemoveFromTeam(ctx context.Context, v contest.Viewer, userID int64) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	return s.state.WriteAudited(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		user, err := findUser(req, userID)
		if err != nil || user.TeamID == 0 {
			return "", err
		}
		if err := confirmLastMember(req, user.TeamID); err != nil {
			return "", err
		}
		team := *req.TeamByID[user.TeamID]
		return fmt.Sprintf("Removed account %d from team %s", userID, team.Name), expel(tx, userID, team)
	})
}

// RemovePerson deletes someone's account. Their team keeps its runs.
func (s *Service) RemovePerson(ctx context.Context, v contest.Viewer, userID int64) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	return s.state.WriteAudited(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		if userID == v.UserID {
			return "", contest.Errorf(contest.Conflict, "Delete your own account from your account's page.")
		}
		user, err := findUser(req, userID)
		if err != nil {
			return "", err
		}
		if err := confirmLastMember(req, user.TeamID); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Deleted account %d", userID)
		if user.TeamID != 0 {
			did += " in team " + req.TeamName(user.TeamID)
		}
		return did, s.deleteUser(req, tx, user)
	})
}

// RenameTeam changes any team's name and affiliation.
func (s *Service) RenameTeam(ctx context.Context, v contest.Viewer, teamID int64, name, affiliation string) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	return s.state.WriteAudited(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		old, err := req.Team(teamID)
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
	})
}
