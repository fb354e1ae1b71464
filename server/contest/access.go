package contest

import (
	"context"
	"fmt"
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
			a.Enrolment, a.NeedsEnrolment = enrolment.State, enrolment.State != store.EnrolmentApproved
		}
	}
	a.Admitted = !a.NeedsTerms && !a.NeedsEnrolment
	return a, nil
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
		return Errorf(Forbidden, "The organizers have not admitted your team to %s.", t.Slug)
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

// AcceptTerms records that the viewer accepts a task's terms.
func (c *Contest) AcceptTerms(ctx context.Context, v Viewer, slug string) error {
	return c.asPerson(ctx, v, func(s *scene, tx *store.Tx) error {
		t, err := s.task(slug)
		if err != nil {
			return err
		}
		return tx.SaveAcceptance(&store.Acceptance{TaskID: t.ID, UserID: v.UserID, TermsDigest: auth.Digest(t.Terms), CreatedAt: s.now})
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
			return Errorf(Forbidden, "The organizers have not admitted your team to %s.", t.Slug)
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
		state := store.EnrolmentRefused
		if approve {
			state = store.EnrolmentApproved
		}
		return fmt.Sprintf("Set the enrolment of team %s in %s to %s", team.Name, t.Slug, state),
			tx.SaveEnrolment(&store.Enrolment{TaskID: t.ID, TeamID: teamID, State: state, CreatedAt: s.now})
	})
}

// newCode has 50 bits, and can be read out to a class.
func newCode() string { return auth.NewSecret()[:10] }

// RenewCode gives a task a new code. Teams that have enrolled stay.
func (c *Contest) RenewCode(ctx context.Context, v Viewer, slug string) error {
	return c.organizeTask(ctx, v, slug, func(_ *scene, tx *store.Tx, t *task) (string, error) {
		row := t.Task
		row.Code = newCode()
		return "Renewed the code of " + t.Slug, tx.SaveTask(&row)
	})
}
