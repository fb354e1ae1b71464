package state

import (
	"context"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file begins the calls of organizers and admins. Each refuses anyone else. What a change says
// it did goes into the audit log in the same transaction; it says nothing if it changed nothing.

// ReadOrganizedCampaign is Read that also finds a campaign which the viewer organizes.
func (s *Shared) ReadOrganizedCampaign(
	ctx context.Context, v contest.Viewer, slug string,
) (*Request, *contest.Campaign, error) {
	req, err := s.Read(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	c, err := req.OrganizedCampaign(slug)
	return req, c, err
}

// ReadOrganizedTask is Read that also finds a task which the viewer organizes.
func (s *Shared) ReadOrganizedTask(
	ctx context.Context, v contest.Viewer, slug string,
) (*Request, *contest.Task, error) {
	req, err := s.Read(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	t, err := req.OrganizedTask(slug)
	return req, t, err
}

// ReadOrganizedPhase is ReadPhase for the task's organizers.
func (s *Shared) ReadOrganizedPhase(
	ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string,
) (*Request, *contest.Phase, error) {
	req, _, err := s.ReadOrganizedTask(ctx, v, taskSlug)
	if err != nil {
		return nil, nil, err
	}
	p, err := req.Phase(taskSlug, phaseSlug)
	return req, p, err
}

// WriteAsAdmin is Write for an admin's change to the whole server.
func (s *Shared) WriteAsAdmin(
	ctx context.Context, v contest.Viewer, do func(*Request, *store.Tx) (did string, err error),
) error {
	if err := v.RequireAdmin(); err != nil {
		return err
	}
	return s.Write(ctx, v, func(req *Request, tx *store.Tx) error {
		// The role may have been taken while the call waited.
		if err := req.Viewer.RequireAdmin(); err != nil {
			return err
		}
		did, err := do(req, tx)
		if err != nil {
			return err
		}
		return req.Audit(tx, 0, did)
	})
}

// WriteCampaign is Write for an organizer's change to a campaign.
func (s *Shared) WriteCampaign(
	ctx context.Context, v contest.Viewer, slug string,
	do func(*Request, *store.Tx, *contest.Campaign) (did string, err error),
) error {
	if err := v.RequireIdentity(); err != nil {
		return err
	}
	return s.Write(ctx, v, func(req *Request, tx *store.Tx) error {
		c, err := req.OrganizedCampaign(slug)
		if err != nil {
			return err
		}
		did, err := do(req, tx, c)
		if err != nil {
			return err
		}
		return req.Audit(tx, c.ID, did)
	})
}

// WriteTask is Write for an organizer's change to a task.
func (s *Shared) WriteTask(
	ctx context.Context, v contest.Viewer, slug string,
	do func(*Request, *store.Tx, *contest.Task) (did string, err error),
) error {
	if err := v.RequireIdentity(); err != nil {
		return err
	}
	return s.Write(ctx, v, func(req *Request, tx *store.Tx) error {
		t, err := req.OrganizedTask(slug)
		if err != nil {
			return err
		}
		did, err := do(req, tx, t)
		if err != nil {
			return err
		}
		return req.Audit(tx, t.CampaignID, did)
	})
}

// Audit adds to a campaign's log, or with campaign 0 to the server's, what the viewer did.
func (req *Request) Audit(tx *store.Tx, campaignID int64, did string) error {
	if did == "" {
		return nil
	}
	return tx.AddAction(&store.Action{
		CampaignID: campaignID, UserID: req.Viewer.UserID, CommandLine: !req.Viewer.LoggedIn(),
		Text: did, CreatedAt: req.Now,
	})
}
