package state

import (
	"context"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Request is the state of one call: the policy for its viewer, and the database.
type Request struct {
	contest.Policy
	Ctx context.Context
	// DB reads inside the transaction, if the call has one.
	DB store.Reader
	// Serial is that of the database's last write. Caches catch up to it.
	Serial int64
	// Account is the viewer's, in a transaction. It is nil outside one, and for a viewer who has none.
	Account *store.User
}

// Read begins a call that only reads. The first after a test split's time has come lets that out.
func (s *Shared) Read(ctx context.Context, v contest.Viewer) (*Request, error) {
	revision, err := s.Store.Revision(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := s.currentCatalog(ctx, revision.Catalog)
	if err != nil {
		return nil, err
	}
	now := s.Now()
	if len(catalog.DueHandovers(now)) > 0 {
		if revision, catalog, err = s.handOver(ctx); err != nil {
			return nil, err
		}
		now = s.Now()
	}
	policy := contest.Policy{Catalog: catalog, Viewer: v, Now: now}
	return &Request{Policy: policy, Ctx: ctx, DB: s.Store.Read(ctx), Serial: revision.Serial}, nil
}

// ReadCampaign is Read that also finds a campaign which the viewer may see. With no slug it is the home campaign.
func (s *Shared) ReadCampaign(ctx context.Context, v contest.Viewer, slug string) (*Request, *contest.Campaign, error) {
	req, err := s.Read(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	c, err := req.Campaign(slug)
	return req, c, err
}

// ReadTask is Read that also finds a task which the viewer may see.
func (s *Shared) ReadTask(ctx context.Context, v contest.Viewer, slug string) (*Request, *contest.Task, error) {
	req, err := s.Read(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	t, err := req.Task(slug)
	return req, t, err
}

// ReadPhase is Read that also finds a phase which the viewer may see. With no slug it is the task's default.
func (s *Shared) ReadPhase(
	ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string,
) (*Request, *contest.Phase, error) {
	req, err := s.Read(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	p, err := req.Phase(taskSlug, phaseSlug)
	return req, p, err
}

// ErrPreview refuses a change in a preview.
var ErrPreview = contest.Errorf(contest.Forbidden, "A preview changes nothing. End the preview first.")

// Write runs do in a transaction. A form that was sent before gets
// contest.ErrRepeat, so a call writes at most once on a viewer's behalf.
func (s *Shared) Write(ctx context.Context, v contest.Viewer, do func(*Request, *store.Tx) error) error {
	if v.Previewing() {
		return ErrPreview
	}
	// The transaction may be the first to load a catalog, as it is when a process starts.
	defer s.saveFingerprints(ctx)
	return s.Store.Write(ctx, func(tx *store.Tx) error {
		viewer, account, err := refresh(tx, v)
		if err != nil {
			return err
		}
		policy := contest.Policy{Viewer: viewer, Now: s.Now()}
		if policy.Catalog, err = s.catalogIn(tx.Reader, tx.At.Catalog); err != nil {
			return err
		}
		req := &Request{Policy: policy, Ctx: ctx, DB: tx.Reader, Serial: tx.At.Serial, Account: account}
		if err := req.recordForm(tx); err != nil {
			return err
		}
		return do(req, tx)
	})
}

// refresh reads the viewer's account again, since it may have changed while the call waited for its turn.
func refresh(tx *store.Tx, v contest.Viewer) (contest.Viewer, *store.User, error) {
	if !v.LoggedIn() {
		return v, nil, nil
	}
	user, err := tx.User(v.UserID)
	if err != nil {
		return v, nil, err
	}
	if user == nil {
		return v, nil, contest.ErrLogIn
	}
	v.Admin = user.Admin
	v.Verified = user.Verified
	return v, user, nil
}

// AsTeam is the request as a member of one of a campaign's teams would make it, for asking the policy on their behalf.
// Team 0 is any.
func (req *Request) AsTeam(c *contest.Campaign, teamID int64) *Request {
	theirs := *req
	theirs.Viewer = contest.AsTeam(c, teamID)
	return &theirs
}
