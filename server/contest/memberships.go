package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

func (s *scene) invitingTeam(invitation string) (*store.Team, error) {
	for i := range s.teams {
		if sameSecret(s.teams[i].Invitation, invitation) {
			return &s.teams[i], nil
		}
	}
	return nil, Errorf(NotFound, "This invitation is no longer valid. Ask the team for its current link.")
}

// An Invitation is what someone is told before they join a team.
type Invitation struct {
	Team string
	// Carried is what would count against the viewer there.
	Carried []CarriedRuns
}

// Invitation describes the invitation that has this secret.
func (c *Contest) Invitation(ctx context.Context, v Viewer, secret string) (Invitation, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return Invitation{}, err
	}
	team, err := s.invitingTeam(secret)
	if err != nil {
		return Invitation{}, err
	}
	carried, err := s.carriedInto(team.ID)
	return Invitation{team.Name, carried}, err
}

// JoinTeam puts the viewer in the team that an invitation is to, and returns its id.
func (c *Contest) JoinTeam(ctx context.Context, v Viewer, invitation string) (id int64, err error) {
	err = c.asPerson(ctx, v, func(s *scene, tx *store.Tx) error {
		team, err := s.invitingTeam(invitation)
		if err != nil {
			return err
		}
		if id = team.ID; id == s.viewer.TeamID {
			return nil
		}
		if err := s.requireNoTeam(); err != nil {
			return err
		}
		return tx.JoinTeam(v.UserID, id)
	})
	return id, err
}

// LeaveTeam takes the viewer out of their team, which keeps its runs.
func (c *Contest) LeaveTeam(ctx context.Context, v Viewer) error {
	return c.asMember(ctx, v, func(s *scene, tx *store.Tx, team store.Team) error {
		if err := s.requireWarned(); err != nil {
			return err
		}
		return leave(tx, v.UserID, team.ID)
	})
}

// RemoveMember takes someone out of the viewer's team. They must have joined after
// the viewer, or whoever came by a stray link could turn out the founders.
func (c *Contest) RemoveMember(ctx context.Context, v Viewer, userID int64) error {
	return c.asMember(ctx, v, func(s *scene, tx *store.Tx, team store.Team) error {
		member, err := tx.User(userID)
		if err != nil {
			return err
		}
		removable, err := tx.LaterMembers(v.UserID)
		if err != nil {
			return err
		}
		switch {
		case member == nil || member.TeamID != team.ID:
			return Errorf(NotFound, "Your team has no such member.")
		case userID == v.UserID:
			return Errorf(Conflict, "To go yourself, leave the team on its page.")
		case !slices.Contains(removable, userID):
			return Errorf(Forbidden, "You can remove only those who joined after you. Ask an organizer.")
		}
		const consequence = "%s will lose sight of the team's runs, and the team will get a new invitation link."
		if err := s.requireConfirmed(fmt.Sprintf(consequence, member.Name)); err != nil {
			return err
		}
		return expel(tx, userID, team)
	})
}

// expel takes a person out of a team, and renews its invitation so that they cannot walk back in.
func expel(tx *store.Tx, userID int64, team store.Team) error {
	team.Invitation = auth.NewSecret()
	if err := tx.SaveTeam(&team); err != nil {
		return err
	}
	return leave(tx, userID, team.ID)
}

// leave takes a person out of a team. A team that is left with nothing is deleted, which frees its name.
func leave(tx *store.Tx, userID, teamID int64) error {
	if err := tx.LeaveTeam(userID); err != nil {
		return err
	}
	members, err := tx.Members(teamID)
	if err != nil || len(members) > 0 {
		return err
	}
	takesPart, err := tx.TakesPart(teamID)
	if err != nil || takesPart {
		return err
	}
	return tx.DeleteTeam(teamID)
}

// A LeavingWarning says what becomes of a team when its only member goes. It is empty for anyone else.
type LeavingWarning string

// Snapshot is for the forms that show the warning.
func (w LeavingWarning) Snapshot() Snapshot {
	return Snapshot{Of: "your team", Fields: []Field{{Label: "If you go", Value: string(w)}}}
}

// LeavingWarning is for a viewer who may leave their team, or delete their account.
func (c *Contest) LeavingWarning(ctx context.Context, v Viewer) (LeavingWarning, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return "", err
	}
	return s.leavingWarning(v.TeamID)
}

func (s *scene) leavingWarning(teamID int64) (LeavingWarning, error) {
	members, err := s.db.Members(teamID)
	if err != nil || len(members) != 1 {
		return "", err
	}
	takesPart, err := s.db.TakesPart(teamID)
	if err != nil {
		return "", err
	}
	who := members[0].Name + " is"
	if members[0].ID == s.viewer.UserID {
		who = "You are"
	}
	fate := "It has no runs, enrolments or grants, so it will be deleted, with its invitation link."
	if takesPart {
		fate = "It keeps its runs, enrolments and grants, but nobody can act for it " +
			"until someone joins by its invitation link. The organizers have that link."
	}
	return LeavingWarning(fmt.Sprintf("%s the only member of team %s. %s", who, s.teamName(teamID), fate)), nil
}

// requireWarned refuses a form by which the viewer goes, unless it showed the warning that holds.
func (s *scene) requireWarned() error {
	warning, err := s.leavingWarning(s.viewer.TeamID)
	if err != nil {
		return err
	}
	return s.requireUnchanged(warning.Snapshot())
}

// confirmLastMember asks an organizer before they take a team's only member.
func (s *scene) confirmLastMember(teamID int64) error {
	warning, err := s.leavingWarning(teamID)
	if err != nil || warning == "" {
		return err
	}
	return s.requireConfirmed(string(warning))
}
