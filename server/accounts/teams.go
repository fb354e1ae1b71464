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

func describePerson(req *state.Request, user store.User) contest.Person {
	return contest.Person{
		ID: user.ID, Name: user.Name, Email: user.Email, Organizer: user.Organizer,
		Team: req.TeamName(user.TeamID),
	}
}

func withMembers(req *state.Request, rows []contest.Team) ([]contest.TeamView, error) {
	teams := make([]contest.TeamView, len(rows))
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
		teams[i] = contest.TeamView{
			ID: row.ID, Name: row.Name, Affiliation: row.Affiliation, Invitation: row.Invitation,
			Members: []contest.Person{},
		}
	}
	members, err := req.DB.Members(ids...)
	for _, member := range members {
		team := &teams[slices.Index(ids, member.TeamID)]
		team.Members = append(team.Members, describePerson(req, member))
	}
	return teams, err
}

// MyTeam returns the viewer's team, or nil if they have none.
func (s *Service) MyTeam(ctx context.Context, v contest.Viewer) (*contest.TeamView, error) {
	if err := v.RequireLogin(); err != nil {
		return nil, err
	}
	if v.TeamID == 0 {
		return nil, nil
	}
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	team, err := req.Team(v.TeamID)
	if err != nil {
		return nil, err
	}
	teams, err := withMembers(req, []contest.Team{*team})
	if err != nil {
		return nil, err
	}
	mine := &teams[0]
	removable, err := req.DB.LaterMembers(v.UserID)
	for i, member := range mine.Members {
		mine.Members[i].Removable = slices.Contains(removable, member.ID)
	}
	return mine, err
}

// saveTeam gives a team its name and affiliation, if no other team has a name like it.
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
	team.Name = name
	team.FoldedName = validate.Fold(name)
	team.Affiliation = affiliation
	if err := req.RequireDistinctName(team); err != nil {
		return err
	}
	return tx.SaveTeam(team)
}

// CreateTeam makes a team with the viewer in it, and returns its id.
func (s *Service) CreateTeam(ctx context.Context, v contest.Viewer, name, affiliation string) (int64, error) {
	if err := v.RequireLogin(); err != nil {
		return 0, err
	}
	team := contest.Team{Invitation: auth.NewSecret()}
	err := s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		if err := req.RequireNoTeam(); err != nil {
			return err
		}
		team.CreatedAt = req.Now
		if err := saveTeam(req, tx, &team, name, affiliation); err != nil {
			return err
		}
		if err := inheritRefusals(req, tx, team.ID); err != nil {
			return err
		}
		return tx.JoinTeam(v.UserID, team.ID)
	})
	return team.ID, err
}

// EditTeam changes the name and affiliation of the viewer's team.
func (s *Service) EditTeam(ctx context.Context, v contest.Viewer, name, affiliation string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		team, err := req.OwnTeam()
		if err != nil {
			return err
		}
		return saveTeam(req, tx, &team, name, affiliation)
	})
}

// RenewInvitation makes the team's old link useless.
func (s *Service) RenewInvitation(ctx context.Context, v contest.Viewer) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		team, err := req.OwnTeam()
		if err != nil {
			return err
		}
		team.Invitation = auth.NewSecret()
		return tx.SaveTeam(&team)
	})
}

// inheritRefusals refuses a new team wherever its founder is refused, so that organizers can admit it.
func inheritRefusals(req *state.Request, tx *store.Tx, teamID int64) error {
	refused, err := tx.RefusedTasks(req.Viewer.UserID)
	if err != nil {
		return err
	}
	for _, taskID := range refused {
		enrolment := store.Enrolment{
			TaskID: taskID, TeamID: teamID, State: contest.EnrolmentRefused, CreatedAt: req.Now,
		}
		if err := tx.SaveEnrolment(&enrolment); err != nil {
			return err
		}
	}
	return nil
}
