package tasks

import (
	"context"

	"github.com/ddiboard/ddiboard/server/admission"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// AcceptTerms records that the viewer accepts a task's terms, with its campaign's. A program says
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
		return admission.AcceptTerms(req, tx, t.Gates(), termsDigest)
	})
}

// Enrol asks for the viewer's team to take part: in the task's campaign if it has yet to, and otherwise in the task.
func (s *Service) Enrol(ctx context.Context, v contest.Viewer, slug, code string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		t, err := req.Task(slug)
		if err != nil {
			return err
		}
		return admission.Enrol(s.state, req, tx, t.Gates(), code)
	})
}

// DecideEnrolment admits a team to a task, or shuts it out.
func (s *Service) DecideEnrolment(
	ctx context.Context, v contest.Viewer, slug string, teamID int64, approve bool,
) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if !t.Registration.EnrolsTeams() && t.Campaign.Registration.EnrolsTeams() {
			const problem = "Teams enrol in the whole of %s, and %s adds no registration. Decide on them there."
			return "", contest.Errorf(contest.Conflict, problem, t.Campaign.Gate().Name, t.Slug)
		}
		return admission.Decide(req, tx, t.Gate(), teamID, approve)
	})
}

// RenewCode gives a task a new code. Teams that have enrolled stay.
func (s *Service) RenewCode(ctx context.Context, v contest.Viewer, slug string) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if err := req.RequireUnchanged(contest.CodeSnapshot(t.Code)); err != nil {
			return "", err
		}
		row := t.TaskRecord
		row.Code = admission.NewCode()
		return "Renewed the code of " + t.Slug, tx.SaveTask(&row)
	})
}
