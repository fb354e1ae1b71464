package contest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

// Access says what stands between a viewer and a task's data.
type Access struct {
	Admitted bool `json:"admitted"`
	// NeedsTerms says that the viewer has yet to accept the terms as they now read.
	NeedsTerms bool `json:"needs_terms,omitempty"`
	// NeedsEnrolment says that the viewer's team has no place in the task. Enrolment is the state of its request, if any.
	NeedsEnrolment bool                 `json:"needs_enrolment,omitempty"`
	Enrolment      store.EnrolmentState `json:"enrolment,omitempty"`
	// LeftRefusedTeam says that the viewer is refused because a team that they left was.
	LeftRefusedTeam bool `json:"left_refused_team,omitempty"`
}

func (s *scene) access(t *task) (Access, error) {
	if s.viewer.Organizer {
		return Access{Admitted: true}, nil
	}
	a := Access{NeedsTerms: t.Terms != "" && s.viewer.Previewing == "", NeedsEnrolment: t.Registration != store.RegistrationOpen}
	if a.NeedsTerms && s.viewer.LoggedIn() {
		accepted, err := s.db.Acceptance(t.ID, s.viewer.UserID)
		if err != nil {
			return a, err
		}
		a.NeedsTerms = accepted == nil || accepted.TermsDigest != auth.Digest(t.Terms)
	}
	if a.NeedsEnrolment && s.viewer.TeamID != 0 {
		enrolment, err := s.db.Enrolment(t.ID, s.viewer.TeamID)
		if err != nil {
			return a, err
		}
		if enrolment != nil {
			a.Enrolment = enrolment.State
		}
		if a.LeftRefusedTeam, err = s.carriesRefusal(t, a.Enrolment); err != nil {
			return a, err
		}
		if a.LeftRefusedTeam {
			a.Enrolment = store.EnrolmentRefused
		}
		a.NeedsEnrolment = a.Enrolment != store.EnrolmentApproved
	}
	a.Admitted = !a.NeedsTerms && !a.NeedsEnrolment
	return a, nil
}

// carriesRefusal reports whether an earlier team's refusal still holds for the viewer, whose
// team's enrolment has this state. Only an organizer's decision lifts it: the code does not.
func (s *scene) carriesRefusal(t *task, state store.EnrolmentState) (bool, error) {
	if s.viewer.Previewing != "" || t.Registration == store.RegistrationApproval && state == store.EnrolmentApproved {
		return false, nil
	}
	refused, err := s.db.RefusedTasks(s.viewer.UserID)
	return slices.Contains(refused, t.ID), err
}

// inheritRefusals refuses a new team wherever its founder is refused, which puts it on the desk for organizers to admit.
func (s *scene) inheritRefusals(tx *store.Tx, teamID int64) error {
	refused, err := tx.RefusedTasks(s.viewer.UserID)
	if err != nil {
		return err
	}
	for _, taskID := range refused {
		enrolment := store.Enrolment{TaskID: taskID, TeamID: teamID, State: store.EnrolmentRefused, CreatedAt: s.now}
		if err := tx.SaveEnrolment(&enrolment); err != nil {
			return err
		}
	}
	return nil
}

// refusal is the answer to a viewer whose enrolment is refused.
func (a Access) refusal(t *task) error {
	if a.LeftRefusedTeam {
		return Errorf(Forbidden, "The organizers did not admit your earlier team to %s, and that still holds for you.", t.Slug)
	}
	return Errorf(Forbidden, "The organizers have not admitted your team to %s.", t.Slug)
}

// admit refuses a viewer who may not have a task's data.
func (s *scene) admit(t *task) error {
	a, err := s.access(t)
	switch {
	case err != nil || a.Admitted:
		return err
	case !s.viewer.LoggedIn():
		return errLogIn
	case a.NeedsTerms:
		return Errorf(Forbidden, "Accept the terms of %s first, on its page.", t.Slug)
	case a.Enrolment == store.EnrolmentPending:
		return Errorf(Forbidden, "Your team's request to take part in %s is waiting for an organizer.", t.Slug)
	case a.Enrolment == store.EnrolmentRefused:
		return a.refusal(t)
	}
	return Errorf(Forbidden, "Enrol your team in %s first, on its page.", t.Slug)
}

// admitToSplit is admit for one split's text.
func (s *scene) admitToSplit(t *task, split string) error {
	if err := s.admit(t); err != nil {
		return err
	}
	if !s.seesSplit(t, split) {
		return Errorf(Forbidden, "%s", whyNotOut(t, split))
	}
	return nil
}

func whyNotOut(t *task, split string) string {
	if t.withheld[split] != nil {
		return fmt.Sprintf("The %s split comes out when a blind phase on the same documents has been published.", split)
	}
	return fmt.Sprintf("The %s split comes out when its first phase opens.", split)
}

// TermsSnapshot is what the form that accepts the terms shows.
func (t Task) TermsSnapshot() Snapshot {
	return Snapshot{Of: "the terms", Fields: []Field{{Label: "Terms", Value: t.Terms}}}
}

// AcceptTerms records that the viewer accepts a task's terms. A program says
// which it has read by their digest; with none, it accepts them as they stand.
func (c *Contest) AcceptTerms(ctx context.Context, v Viewer, slug, termsDigest string) error {
	return c.asPerson(ctx, v, func(s *scene, tx *store.Tx) error {
		t, err := s.task(slug)
		if err != nil {
			return err
		}
		if err := s.requireUnchanged(s.describeTask(t).TermsSnapshot()); err != nil {
			return err
		}
		current := auth.Digest(t.Terms)
		if termsDigest != "" && termsDigest != current {
			return Errorf(Conflict, "The terms of %s have changed since you read them. Read them again.", t.Slug)
		}
		return tx.SaveAcceptance(&store.Acceptance{TaskID: t.ID, UserID: v.UserID, TermsDigest: current, CreatedAt: s.now})
	})
}

// Enrol asks for the viewer's team to take part, with the task's code if it has one.
func (c *Contest) Enrol(ctx context.Context, v Viewer, slug, code string) error {
	return c.asMember(ctx, v, func(s *scene, tx *store.Tx, team store.Team) error {
		t, err := s.task(slug)
		if err != nil {
			return err
		}
		a, err := s.access(t)
		if err != nil || !a.NeedsEnrolment {
			return err
		}
		if a.Enrolment == store.EnrolmentRefused {
			return a.refusal(t)
		}
		state := store.EnrolmentPending
		if t.Registration == store.RegistrationCode {
			if err := c.throttle(c.byAccount, fmt.Sprint("code ", v.UserID)); err != nil {
				return err
			}
			if !sameSecret(strings.ToUpper(strings.TrimSpace(code)), t.Code) {
				return Errorf(Invalid, "That is not this task's code.")
			}
			state = store.EnrolmentApproved
		}
		return tx.SaveEnrolment(&store.Enrolment{TaskID: t.ID, TeamID: team.ID, State: state, CreatedAt: s.now})
	})
}

// DecideEnrolment admits a team to a task, or shuts it out.
func (c *Contest) DecideEnrolment(ctx context.Context, v Viewer, slug string, teamID int64, approve bool) error {
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		team, err := s.team(teamID)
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
		if err := s.requireUnchanged(current.Snapshot()); err != nil {
			return "", err
		}
		state := store.EnrolmentRefused
		if approve {
			state = store.EnrolmentApproved
			if err := tx.LiftRefusals(t.ID, teamID); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("Set the enrolment of team %s in %s to %s", team.Name, t.Slug, state),
			tx.SaveEnrolment(&store.Enrolment{TaskID: t.ID, TeamID: teamID, State: state, CreatedAt: s.now})
	})
}

// newCode has 50 bits, and can be read out to a class.
func newCode() string { return auth.NewSecret()[:10] }

// RenewCode gives a task a new code. Teams that have enrolled stay.
func (c *Contest) RenewCode(ctx context.Context, v Viewer, slug string) error {
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		if err := s.requireUnchanged(CodeSnapshot(t.Code)); err != nil {
			return "", err
		}
		row := t.Task
		row.Code = newCode()
		return "Renewed the code of " + t.Slug, tx.SaveTask(&row)
	})
}
