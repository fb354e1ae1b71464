package contest

import (
	"context"
	"crypto/subtle"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// A Team is what its members and organizers see of it.
type Team struct {
	ID          int64  `json:"id"`
	Name        string `json:"name"`
	Affiliation string `json:"affiliation,omitempty"`
	// Invitation is the secret by which people join.
	Invitation string `json:"invitation"`
	// Members are in the order in which they joined.
	Members []Person `json:"members"`
}

// Snapshot is what the forms that edit a team show of it.
func (t Team) Snapshot() Snapshot {
	return Snapshot{Of: "team " + t.Name, Fields: []Field{
		{Label: "Name", Value: t.Name, Input: "name"},
		{Label: "Affiliation", Value: t.Affiliation, Input: "affiliation"},
	}}
}

// A Person is what their team and organizers see of an account.
type Person struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	Email     string `json:"email"`
	Organizer bool   `json:"organizer"`
	Team      string `json:"team,omitempty"`
	// Removable says that the viewer, who is in the same team, may remove the person from it.
	Removable bool `json:"removable,omitempty"`
}

func (s *scene) person(user store.User) Person {
	return Person{ID: user.ID, Name: user.Name, Email: user.Email, Organizer: user.Organizer, Team: s.teamName(user.TeamID)}
}

func (s *scene) team(id int64) (*store.Team, error) {
	if team := s.teamByID[id]; team != nil {
		return team, nil
	}
	return nil, Errorf(NotFound, "There is no such team.")
}

func (s *scene) withMembers(rows []store.Team) ([]Team, error) {
	teams, ids := make([]Team, len(rows)), make([]int64, len(rows))
	for i, row := range rows {
		teams[i], ids[i] = Team{row.ID, row.Name, row.Affiliation, row.Invitation, []Person{}}, row.ID
	}
	members, err := s.db.Members(ids...)
	for _, member := range members {
		team := &teams[slices.Index(ids, member.TeamID)]
		team.Members = append(team.Members, s.person(member))
	}
	return teams, err
}

// MyTeam returns the viewer's team, or nil if they have none.
func (c *Contest) MyTeam(ctx context.Context, v Viewer) (*Team, error) {
	if err := v.RequireLogin(); err != nil || v.TeamID == 0 {
		return nil, err
	}
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, err
	}
	team, err := s.team(v.TeamID)
	if err != nil {
		return nil, err
	}
	teams, err := s.withMembers([]store.Team{*team})
	if err != nil {
		return nil, err
	}
	mine := &teams[0]
	removable, err := s.db.LaterMembers(v.UserID)
	for i, member := range mine.Members {
		mine.Members[i].Removable = slices.Contains(removable, member.ID)
	}
	return mine, err
}

// saveTeam gives a team its name and affiliation, if no other team has a name like it.
func (s *scene) saveTeam(tx *store.Tx, team *store.Team, name, affiliation string) error {
	if err := s.requireUnchanged(Team{Name: team.Name, Affiliation: team.Affiliation}.Snapshot()); err != nil {
		return err
	}
	if err := errors.Join(typed.Line("team's name", &name, 1, 60), typed.Line("affiliation", &affiliation, 0, 200)); err != nil {
		return AsInvalid(err)
	}
	team.Name, team.FoldedName, team.Affiliation = name, typed.Fold(name), affiliation
	if team.FoldedName == "" {
		return Errorf(Invalid, "A team's name needs a visible character.")
	}
	for _, other := range s.teams {
		if other.FoldedName == team.FoldedName && other.ID != team.ID {
			return Errorf(Conflict, "There is already a team called %s.", other.Name)
		}
	}
	return tx.SaveTeam(team)
}

func (s *scene) requireNoTeam() error {
	if s.viewer.TeamID != 0 {
		return Errorf(Conflict, "You are in team %s, and a person is in one team. Leave it first.", s.teamName(s.viewer.TeamID))
	}
	return nil
}

// CreateTeam makes a team with the viewer in it, and returns its id.
func (c *Contest) CreateTeam(ctx context.Context, v Viewer, name, affiliation string) (int64, error) {
	team := store.Team{Invitation: auth.NewSecret()}
	err := c.asPerson(ctx, v, func(s *scene, tx *store.Tx) error {
		if err := s.requireNoTeam(); err != nil {
			return err
		}
		team.CreatedAt = s.now
		if err := s.saveTeam(tx, &team, name, affiliation); err != nil {
			return err
		}
		if err := s.inheritRefusals(tx, team.ID); err != nil {
			return err
		}
		return tx.JoinTeam(v.UserID, team.ID)
	})
	return team.ID, err
}

func sameSecret(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// asMember is change for calls on the viewer's team, of which do gets a copy.
func (c *Contest) asMember(ctx context.Context, v Viewer, do func(*scene, *store.Tx, store.Team) error) error {
	return c.asPerson(ctx, v, func(s *scene, tx *store.Tx) error {
		if err := s.viewer.requireTeam(); err != nil {
			return err
		}
		return do(s, tx, *s.teamByID[s.viewer.TeamID])
	})
}

// EditTeam changes the name and affiliation of the viewer's team.
func (c *Contest) EditTeam(ctx context.Context, v Viewer, name, affiliation string) error {
	return c.asMember(ctx, v, func(s *scene, tx *store.Tx, team store.Team) error {
		return s.saveTeam(tx, &team, name, affiliation)
	})
}

// RenewInvitation makes the team's old link useless.
func (c *Contest) RenewInvitation(ctx context.Context, v Viewer) error {
	return c.asMember(ctx, v, func(_ *scene, tx *store.Tx, team store.Team) error {
		team.Invitation = auth.NewSecret()
		return tx.SaveTeam(&team)
	})
}
