package contest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// People lists for organizers the accounts whose name or address holds search.
func (c *Contest) People(ctx context.Context, v Viewer, search string, page int) ([]Person, Paging, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, Paging{}, err
	}
	if err := typed.Line("search", &search, 0, 254); err != nil {
		return nil, Paging{}, AsInvalid(err)
	}
	users, err := s.db.Users()
	if err != nil {
		return nil, Paging{}, err
	}
	var found []Person
	for _, user := range users {
		if typed.Contains(user.Name, search) || typed.Contains(user.Email, search) {
			found = append(found, s.person(user))
		}
	}
	slices.SortFunc(found, comparePeople)
	found, paging := PageOf(found, page, PageSize)
	return found, paging, nil
}

// comparePeople puts organizers first, and then goes by name.
func comparePeople(a, b Person) int {
	switch {
	case a.Organizer && !b.Organizer:
		return -1
	case b.Organizer && !a.Organizer:
		return 1
	}
	return cmp.Or(typed.CompareNames(a.Name, b.Name), strings.Compare(a.Email, b.Email))
}

// Teams lists for organizers the teams whose name holds search.
func (c *Contest) Teams(ctx context.Context, v Viewer, search string, page int) ([]Team, Paging, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, Paging{}, err
	}
	if err := typed.Line("search", &search, 0, 254); err != nil {
		return nil, Paging{}, AsInvalid(err)
	}
	var found []store.Team
	for _, team := range s.teams {
		if typed.Contains(team.Name, search) {
			found = append(found, team)
		}
	}
	found, paging := PageOf(found, page, PageSize)
	teams, err := s.withMembers(found)
	return teams, paging, err
}

// SetOrganizer gives a person the organizer's role, or takes it.
func (c *Contest) SetOrganizer(ctx context.Context, v Viewer, userID int64, organizer bool) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		user, err := s.user(userID)
		if err != nil || user.Organizer == organizer {
			return "", err
		}
		if err := s.keepAnOrganizer(user); err != nil {
			return "", err
		}
		if organizer {
			if err := s.confirmUnranking(user); err != nil {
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
func (s *scene) confirmUnranking(user *store.User) error {
	if user.TeamID == 0 || slices.Contains(s.organizerTeams, user.TeamID) {
		return nil
	}
	return s.requireConfirmed(
		fmt.Sprintf("Team %s will be unranked in blind phases, since its member %s will see the test gold.",
			s.teamName(user.TeamID), user.Name),
		"Taking the role back does not undo that in a phase to which the team has sent a run meanwhile, "+
			"or that has been published.")
}

// RemoveFromTeam takes a person out of their team, and renews its invitation so that they cannot walk back in.
func (c *Contest) RemoveFromTeam(ctx context.Context, v Viewer, userID int64) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		user, err := s.user(userID)
		if err != nil || user.TeamID == 0 {
			return "", err
		}
		if err := s.confirmLastMember(user.TeamID); err != nil {
			return "", err
		}
		team := *s.teamByID[user.TeamID]
		return fmt.Sprintf("Removed account %d from team %s", userID, team.Name), expel(tx, userID, team)
	})
}

// RemovePerson deletes someone's account. Their team keeps its runs.
func (c *Contest) RemovePerson(ctx context.Context, v Viewer, userID int64) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		if userID == v.UserID {
			return "", Errorf(Conflict, "Delete your own account from your account's page.")
		}
		user, err := s.user(userID)
		if err != nil {
			return "", err
		}
		if err := s.confirmLastMember(user.TeamID); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Deleted account %d", userID)
		if user.TeamID != 0 {
			did += " in team " + s.teamName(user.TeamID)
		}
		return did, s.deleteUser(tx, user)
	})
}

// RenameTeam changes any team's name and affiliation.
func (c *Contest) RenameTeam(ctx context.Context, v Viewer, teamID int64, name, affiliation string) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		old, err := s.team(teamID)
		if err != nil {
			return "", err
		}
		team := *old
		if err := s.saveTeam(tx, &team, name, affiliation); err != nil {
			return "", err
		}
		if team.Name == old.Name && team.Affiliation == old.Affiliation {
			return "", nil
		}
		return fmt.Sprintf("Changed team %s to %s (%s)", old.Name, team.Name, team.Affiliation), nil
	})
}
