package contest

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// The audit log names accounts by number, so deleting one leaves no name behind.

// People lists for organizers the accounts whose name or address holds search.
func (c *Contest) People(ctx context.Context, v Viewer, search string, page int) ([]Person, Paging, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, Paging{}, err
	}
	if err := typed.Line("search", &search, 0, 254); err != nil {
		return nil, Paging{}, AsInvalid(err)
	}
	users, total, err := s.db.Users(search, window(page))
	people := make([]Person, len(users))
	for i, user := range users {
		people[i] = s.person(user)
	}
	return people, pagingOf(total, page, PageSize), err
}

// Teams lists for organizers the teams whose name holds search.
func (c *Contest) Teams(ctx context.Context, v Viewer, search string, page int) ([]Team, Paging, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, Paging{}, err
	}
	var found []store.Team
	search = typed.Fold(strings.TrimSpace(search))
	for _, team := range s.teams {
		if strings.Contains(team.FoldedName, search) {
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
		did := "Made account %d an organizer"
		if !organizer {
			did = "Took the organizer's role from account %d"
		}
		return fmt.Sprintf(did, userID), tx.SetOrganizer(userID, organizer)
	})
}

// RemoveFromTeam takes a person out of their team, and renews its invitation so that they cannot walk back in.
func (c *Contest) RemoveFromTeam(ctx context.Context, v Viewer, userID int64) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		user, err := s.user(userID)
		if err != nil || user.TeamID == 0 {
			return "", err
		}
		team := *s.teamByID[user.TeamID]
		team.Invitation = auth.NewSecret()
		if err := tx.SaveTeam(&team); err != nil {
			return "", err
		}
		return fmt.Sprintf("Removed account %d from team %s", userID, team.Name), leave(tx, userID, team.ID)
	})
}

// RemovePerson deletes someone's account. Their team keeps its runs.
func (c *Contest) RemovePerson(ctx context.Context, v Viewer, userID int64) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		if userID == v.UserID {
			return "", Errorf(Conflict, "Delete your own account from your account's page.")
		}
		return fmt.Sprintf("Deleted account %d", userID), s.deleteUser(tx, userID)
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

// An Action is a line of the audit log.
type Action struct {
	At   time.Time
	Who  string
	What string
}

// AuditLog lists what organizers did, newest first.
func (c *Contest) AuditLog(ctx context.Context, v Viewer, page int) ([]Action, Paging, error) {
	if err := v.RequireOrganizer(); err != nil {
		return nil, Paging{}, err
	}
	rows, total, err := c.store.Read(ctx).Actions(window(page))
	actions := make([]Action, len(rows))
	for i, row := range rows {
		actions[i] = Action{row.CreatedAt, row.UserName, row.Text}
		if row.CommandLine {
			actions[i].Who = "Command line"
		} else if row.UserID == 0 {
			actions[i].Who = "Deleted account"
		}
	}
	return actions, pagingOf(total, page, PageSize), err
}
