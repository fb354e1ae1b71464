package accounts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// An Invitation is what someone is told before they join a team.
type Invitation struct {
	Team     string
	Campaign contest.CampaignView
	// Full says that the team can take no more members.
	Full bool
	// Carried is what would count against the viewer there.
	Carried []contest.CarriedRuns
}

// Invitation describes the invitation that has this secret.
func (s *Service) Invitation(ctx context.Context, v contest.Viewer, secret string) (Invitation, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return Invitation{}, err
	}
	team, err := req.TeamByInvitation(secret)
	if err != nil {
		return Invitation{}, err
	}
	c := req.CampaignByID(team.CampaignID)
	carried, err := carriedRuns(req, c, team.ID)
	full := team.ID != req.Role(c).TeamID && c.RequireRoomIn(team) != nil
	return Invitation{team.Name, req.DescribeCampaign(c), full, carried}, err
}

// JoinTeam puts the viewer in the team that an invitation is to, and returns the name of its campaign.
// A team's invitation is also a way into a private campaign.
func (s *Service) JoinTeam(ctx context.Context, v contest.Viewer, invitation string) (campaign string, err error) {
	if err := v.RequireLogin(); err != nil {
		return "", err
	}
	err = s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		team, err := req.TeamByInvitation(invitation)
		if err != nil {
			return err
		}
		c := req.CampaignByID(team.CampaignID)
		campaign = c.Name()
		if team.ID == req.Role(c).TeamID {
			return nil
		}
		if err := req.RequireOnRoster(c); err != nil {
			return err
		}
		if err := req.RequireNoTeam(c); err != nil {
			return err
		}
		if err := c.RequireRoomIn(team); err != nil {
			return err
		}
		return tx.JoinTeam(v.UserID, team)
	})
	return campaign, err
}

// LeaveTeam takes the viewer out of their team, which keeps its runs.
func (s *Service) LeaveTeam(ctx context.Context, v contest.Viewer, campaign string) error {
	return s.changeOwnTeam(ctx, v, campaign, func(req *state.Request, tx *store.Tx, team contest.Team) error {
		if err := requireWarned(req, team.ID); err != nil {
			return err
		}
		return leave(tx, v.UserID, team.ID)
	})
}

// RemoveMember takes someone out of the viewer's team. They must have joined after the viewer.
func (s *Service) RemoveMember(ctx context.Context, v contest.Viewer, campaign string, userID int64) error {
	return s.changeOwnTeam(ctx, v, campaign, func(req *state.Request, tx *store.Tx, team contest.Team) error {
		member, err := tx.User(userID)
		if err != nil {
			return err
		}
		if member == nil || !slices.Contains(req.TeamsOf(userID), team.ID) {
			return contest.Errorf(contest.NotFound, "Your team has no such member.")
		}
		joinedLater, err := tx.LaterMembers(v.UserID, team.ID)
		if err != nil {
			return err
		}
		if err := v.RequireRemovable(userID, joinedLater); err != nil {
			return err
		}
		const consequence = "%s will lose sight of the team's runs, and the team will get a new invitation link."
		if err := req.RequireConfirmed(fmt.Sprintf(consequence, member.Name)); err != nil {
			return err
		}
		return Expel(tx, userID, team)
	})
}

// Expel takes a person out of a team, and renews its invitation so that they cannot walk back in.
func Expel(tx *store.Tx, userID int64, team contest.Team) error {
	team.Invitation = auth.NewSecret()
	if err := tx.SaveTeam(&team); err != nil {
		return err
	}
	return leave(tx, userID, team.ID)
}

// leave takes a person out of a team. A team that is left with nothing is deleted, which frees its name.
func leave(tx *store.Tx, userID, teamID int64) error {
	if err := tx.LeaveTeam(userID, teamID); err != nil {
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
func (w LeavingWarning) Snapshot() contest.Snapshot {
	return contest.Snapshot{Of: "your team", Fields: []contest.Field{{Label: "If you go", Value: string(w)}}}
}

// LeavingWarning is for a viewer who may leave their team in a campaign.
func (s *Service) LeavingWarning(ctx context.Context, v contest.Viewer, campaign string) (LeavingWarning, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return "", err
	}
	return leavingWarningFor(req, req.Role(c).TeamID)
}

// DeletionWarning is for a viewer who may delete their account, and so leave all their teams.
func (s *Service) DeletionWarning(ctx context.Context, v contest.Viewer) (LeavingWarning, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return "", err
	}
	return leavingWarningFor(req, req.TeamsOf(v.UserID)...)
}

func leavingWarningFor(req *state.Request, teamIDs ...int64) (LeavingWarning, error) {
	fates, err := fatesOfTeams(req, teamIDs...)
	return LeavingWarning(strings.Join(fates, " ")), err
}

// fatesOfTeams has the fate of each that has only one member.
func fatesOfTeams(req *state.Request, teamIDs ...int64) ([]string, error) {
	var fates []string
	for _, teamID := range teamIDs {
		fate, err := fateOfTeam(req, teamID)
		if err != nil {
			return nil, err
		}
		if fate != "" {
			fates = append(fates, fate)
		}
	}
	return fates, nil
}

// fateOfTeam says what becomes of a team if its only member goes. It says nothing of a larger one.
func fateOfTeam(req *state.Request, teamID int64) (string, error) {
	members, err := req.DB.Members(teamID)
	if err != nil || len(members) != 1 {
		return "", err
	}
	takesPart, err := req.DB.TakesPart(teamID)
	if err != nil {
		return "", err
	}
	who := members[0].Name + " is"
	if members[0].ID == req.Viewer.UserID {
		who = "You are"
	}
	fate := "It has no runs, enrolments or grants, so it will be deleted, with its invitation link."
	if takesPart {
		fate = "It keeps its runs, enrolments and grants, but nobody can act for it " +
			"until someone joins by its invitation link. The organizers have that link."
	}
	return fmt.Sprintf("%s the only member of team %s. %s", who, req.TeamName(teamID), fate), nil
}

// requireWarned refuses a form by which the viewer goes, unless it showed the warning that holds.
func requireWarned(req *state.Request, teamIDs ...int64) error {
	warning, err := leavingWarningFor(req, teamIDs...)
	if err != nil {
		return err
	}
	return req.RequireUnchanged(warning.Snapshot())
}

// confirmLastMember asks an organizer before they take a team's only member.
func confirmLastMember(req *state.Request, teamIDs ...int64) error {
	warning, err := leavingWarningFor(req, teamIDs...)
	if err != nil || warning == "" {
		return err
	}
	return req.RequireConfirmed(string(warning))
}
