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
}

// Read begins a call that only reads.
func (s *Shared) Read(ctx context.Context, v contest.Viewer) (*Request, error) {
	now := s.Now()
	revision, err := s.Store.Revision(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := s.currentCatalog(ctx, revision.Catalog)
	if err != nil {
		return nil, err
	}
	policy := contest.Policy{Catalog: catalog, Viewer: v, Now: now}
	return &Request{Policy: policy, Ctx: ctx, DB: s.Store.Read(ctx), Serial: revision.Serial}, nil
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

// Write runs do in a transaction. A form that was sent before gets
// contest.ErrRepeat, so a call writes at most once on a viewer's behalf.
func (s *Shared) Write(ctx context.Context, v contest.Viewer, do func(*Request, *store.Tx) error) error {
	if v.Previewing != "" {
		return contest.Errorf(contest.Forbidden, "A preview changes nothing. End the preview first.")
	}
	// The transaction may be the first to load a catalog, as it is when a process starts.
	defer s.saveFingerprints(ctx)
	return s.Store.Write(ctx, func(tx *store.Tx) error {
		viewer, err := refresh(tx, v)
		if err != nil {
			return err
		}
		policy := contest.Policy{Viewer: viewer, Now: s.Now()}
		if policy.Catalog, err = s.catalogIn(tx.Reader, tx.At.Catalog); err != nil {
			return err
		}
		req := &Request{Policy: policy, Ctx: ctx, DB: tx.Reader, Serial: tx.At.Serial}
		if err := req.recordForm(tx); err != nil {
			return err
		}
		return do(req, tx)
	})
}

// refresh reads the viewer's team and role again, since either may have changed while the call waited for its turn.
func refresh(tx *store.Tx, v contest.Viewer) (contest.Viewer, error) {
	if !v.LoggedIn() {
		return v, nil
	}
	user, err := tx.User(v.UserID)
	if err != nil {
		return v, err
	}
	if user == nil {
		return v, contest.ErrLogIn
	}
	v.TeamID, v.Organizer = user.TeamID, user.Organizer
	return v, nil
}

// WriteAudited is Write for an organizer's change. What do says it did goes into the
// audit log in the same transaction; it says nothing if it changed nothing.
func (s *Shared) WriteAudited(
	ctx context.Context, v contest.Viewer, do func(*Request, *store.Tx) (did string, err error),
) error {
	return s.Write(ctx, v, func(req *Request, tx *store.Tx) error {
		// The caller has checked, but the role may have been taken since.
		if err := req.Viewer.RequireOrganizer(); err != nil {
			return err
		}
		did, err := do(req, tx)
		if err != nil || did == "" {
			return err
		}
		who := req.Viewer
		action := &store.Action{UserID: who.UserID, CommandLine: !who.LoggedIn(), Text: did, CreatedAt: req.Now}
		return tx.AddAction(action)
	})
}

// WriteTask is WriteAudited that also finds the task to change.
func (s *Shared) WriteTask(
	ctx context.Context, v contest.Viewer, slug string,
	do func(*Request, *store.Tx, *contest.Task) (did string, err error),
) error {
	return s.WriteAudited(ctx, v, func(req *Request, tx *store.Tx) (string, error) {
		t, err := req.Task(slug)
		if err != nil {
			return "", err
		}
		return do(req, tx, t)
	})
}

// OwnTeam returns a copy of the viewer's team, and refuses a viewer who has none.
func (req *Request) OwnTeam() (contest.Team, error) {
	if err := req.Viewer.RequireTeam(); err != nil {
		return contest.Team{}, err
	}
	return *req.TeamByID[req.Viewer.TeamID], nil
}

// AsTeam is the request as a member of a team would make it, for asking the policy on their behalf. Team 0 is any.
func (req *Request) AsTeam(teamID int64) *Request {
	theirs := *req
	theirs.Viewer = contest.Viewer{TeamID: teamID}
	return &theirs
}
