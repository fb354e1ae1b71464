package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/server/admission"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// atGate runs do in a transaction, for someone who comes to a campaign's gate.
func (s *Service) atGate(
	ctx context.Context, v contest.Viewer, slug string, do func(*state.Request, *store.Tx, contest.Gates) error,
) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		c, err := req.Campaign(slug)
		if err != nil {
			return err
		}
		return do(req, tx, contest.Gates{c.Gate()})
	})
}

// AcceptTerms records that the viewer accepts the terms that a campaign's tasks share. A program says
// which it has read by their digest; with none, it accepts them as they stand.
func (s *Service) AcceptTerms(ctx context.Context, v contest.Viewer, slug, termsDigest string) error {
	return s.atGate(ctx, v, slug, func(req *state.Request, tx *store.Tx, gates contest.Gates) error {
		return admission.AcceptTerms(req, tx, gates, termsDigest)
	})
}

// Enrol asks for the viewer's team to take part in a campaign, with its code if it has one.
func (s *Service) Enrol(ctx context.Context, v contest.Viewer, slug, code string) error {
	return s.atGate(ctx, v, slug, func(req *state.Request, tx *store.Tx, gates contest.Gates) error {
		return admission.Enrol(s.state, req, tx, gates, code)
	})
}

// Enrolments are the teams that have enrolled in a campaign or asked to, and the code that lets a team in.
type Enrolments struct {
	Registration contest.Registration
	// Code is empty unless registration is by code.
	Code       string
	Enrolments []contest.Enrolment
}

// Enrolments is for the campaign's organizers.
func (s *Service) Enrolments(ctx context.Context, v contest.Viewer, slug string) (*Enrolments, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	list := &Enrolments{Registration: c.Registration}
	if c.Registration == contest.RegistrationCode {
		list.Code = c.Code
	}
	list.Enrolments, err = admission.Enrolments(req, c.Gate())
	return list, err
}

// DecideEnrolment admits a team to a campaign, or shuts it out of all its tasks.
func (s *Service) DecideEnrolment(
	ctx context.Context, v contest.Viewer, slug string, teamID int64, approve bool,
) error {
	decide := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		if !c.Registration.EnrolsTeams() {
			const problem = "Registration for %s is %q, so admitting or refusing a team would have no effect."
			return "", contest.Errorf(contest.Conflict, problem, c.Gate().Name, c.Registration)
		}
		return admission.Decide(req, tx, c.Gate(), teamID, approve)
	}
	return s.state.WriteCampaign(ctx, v, slug, decide)
}

// RenewCode gives a campaign a new code. Teams that have enrolled stay.
func (s *Service) RenewCode(ctx context.Context, v contest.Viewer, slug string) error {
	renew := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		if c.Registration != contest.RegistrationCode {
			return "", contest.Errorf(contest.Conflict, "Registration for %s is not by code.", c.Gate().Name)
		}
		if err := req.RequireUnchanged(contest.CodeSnapshot(c.Code)); err != nil {
			return "", err
		}
		record := c.CampaignRecord
		record.Code = admission.NewCode()
		return "Renewed the code of " + c.Slug, tx.SaveCampaign(&record)
	}
	return s.state.WriteCampaign(ctx, v, slug, renew)
}
