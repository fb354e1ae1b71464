package tasks

import (
	"context"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// AcceptTerms records that the viewer accepts a task's terms. A program says
// which it has read by their digest; with none, it accepts them as they stand.
func (s *Service) AcceptTerms(ctx context.Context, v contest.Viewer, slug, termsDigest string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		t, err := req.Task(slug)
		if err != nil {
			return err
		}
		if err := req.RequireUnchanged(req.DescribeTask(t).TermsSnapshot()); err != nil {
			return err
		}
		current := auth.Digest(t.Terms)
		if termsDigest != "" && termsDigest != current {
			const problem = "The terms of %s have changed since you read them. Read them again."
			return contest.Errorf(contest.Conflict, problem, t.Slug)
		}
		acceptance := &store.Acceptance{TaskID: t.ID, UserID: v.UserID, TermsDigest: current, CreatedAt: req.Now}
		return tx.SaveAcceptance(acceptance)
	})
}

// Enrol asks for the viewer's team to take part, with the task's code if it has one.
func (s *Service) Enrol(ctx context.Context, v contest.Viewer, slug, code string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		t, err := req.Task(slug)
		if err != nil {
			return err
		}
		team, err := req.OwnTeam(t.Campaign)
		if err != nil {
			return err
		}
		a, err := req.Access(t)
		if err != nil || !a.NeedsEnrolment {
			return err
		}
		if a.Enrolment == contest.EnrolmentRefused {
			return a.Refusal(t)
		}
		status := contest.EnrolmentPending
		if t.Registration == contest.RegistrationCode {
			if err := s.state.Throttle(s.codeGuesses, fmt.Sprint(v.UserID)); err != nil {
				return err
			}
			if !auth.SameSecret(strings.ToUpper(strings.TrimSpace(code)), t.Code) {
				return contest.Errorf(contest.Invalid, "That is not this task's code.")
			}
			status = contest.EnrolmentApproved
		}
		return tx.SaveEnrolment(&store.Enrolment{TaskID: t.ID, TeamID: team.ID, State: status, CreatedAt: req.Now})
	})
}

// DecideEnrolment admits a team to a task, or shuts it out.
func (s *Service) DecideEnrolment(
	ctx context.Context, v contest.Viewer, slug string, teamID int64, approve bool,
) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		team, err := t.Campaign.Team(teamID)
		if err != nil {
			return "", err
		}
		current := Enrolment{Team: team.Name}
		stored, err := tx.Enrolment(t.ID, teamID)
		if err != nil {
			return "", err
		}
		if stored != nil {
			current.State = stored.State
		}
		if err := req.RequireUnchanged(current.Snapshot()); err != nil {
			return "", err
		}
		status := contest.EnrolmentRefused
		if approve {
			status = contest.EnrolmentApproved
			if err := tx.LiftRefusals(t.ID, teamID); err != nil {
				return "", err
			}
		}
		if status != current.State {
			if err := mail.TellAdmission(req, tx, t, team, approve); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("Set the enrolment of team %s in %s to %s", team.Name, t.Slug, status),
			tx.SaveEnrolment(&store.Enrolment{TaskID: t.ID, TeamID: teamID, State: status, CreatedAt: req.Now})
	})
}

// newCode has 50 bits, and can be read out to a class.
func newCode() string { return auth.NewSecret()[:10] }

// RenewCode gives a task a new code. Teams that have enrolled stay.
func (s *Service) RenewCode(ctx context.Context, v contest.Viewer, slug string) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if err := req.RequireUnchanged(CodeSnapshot(t.Code)); err != nil {
			return "", err
		}
		row := t.TaskRecord
		row.Code = newCode()
		return "Renewed the code of " + t.Slug, tx.SaveTask(&row)
	})
}
