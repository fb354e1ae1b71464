package contest

import (
	"context"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
)

// A Viewer is whoever makes a call. The zero value is a visitor, who may see the least.
type Viewer struct {
	UserID    int64
	Name      string
	Email     string
	TeamID    int64
	Organizer bool
	// Previewing is the name of the team whose eyes an organizer has borrowed.
	// Such a viewer is no organizer, and can change nothing.
	Previewing string
	// Form is the one that the viewer has sent with this call, if any.
	Form Form

	tokenID string
}

// Operator is whoever runs a command on the database itself.
var Operator = Viewer{Organizer: true}

// LoggedIn reports whether the viewer has an account.
func (v Viewer) LoggedIn() bool { return v.UserID != 0 }

// Role is the viewer without all that tells people or teams apart, for choosing what is shown to all alike. It is not for calls.
func (v Viewer) Role() Viewer {
	return Viewer{UserID: -min(v.UserID, 1), TeamID: -min(v.TeamID, 1), Organizer: v.Organizer, Previewing: v.Previewing}
}

// A scene is one viewer before the contest at one moment. Every exported
// method begins by making one, with look, change or organize.
type scene struct {
	*Contest
	*catalog
	ctx    context.Context
	db     store.Reader
	viewer Viewer
	now    time.Time
	serial int64
}

func (c *Contest) look(ctx context.Context, v Viewer) (*scene, error) {
	s := &scene{Contest: c, ctx: ctx, db: c.store.Read(ctx), viewer: v, now: c.Now()}
	revision, err := c.store.Revision(ctx)
	if err != nil {
		return nil, err
	}
	s.serial = revision.Serial
	s.catalog, err = c.currentCatalog(ctx, revision.Catalog)
	return s, err
}

// lookAtTask is look for a call about one task.
func (c *Contest) lookAtTask(ctx context.Context, v Viewer, slug string) (*scene, *task, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	t, err := s.task(slug)
	return s, t, err
}

// lookAtPhase is look for a call about one phase.
func (c *Contest) lookAtPhase(ctx context.Context, v Viewer, taskSlug, phaseSlug string) (*scene, *phase, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, nil, err
	}
	p, err := s.phase(taskSlug, phaseSlug)
	return s, p, err
}

// change runs do in a transaction. The viewer's team and role are read again
// inside it, since either may have changed since the request began. A form
// that was sent before gets ErrRepeat, so a call makes at most one change.
func (c *Contest) change(ctx context.Context, v Viewer, do func(*scene, *store.Tx) error) error {
	if v.Previewing != "" {
		return Errorf(Forbidden, "A preview changes nothing. End the preview first.")
	}
	// The transaction may be the first to load a catalog, as it is when a process starts.
	defer c.keepFingerprints(ctx)
	return c.store.Write(ctx, func(tx *store.Tx) (err error) {
		if v.LoggedIn() {
			user, err := tx.User(v.UserID)
			if err != nil {
				return err
			}
			if user == nil {
				return errLogIn
			}
			v.TeamID, v.Organizer = user.TeamID, user.Organizer
		}
		s := &scene{Contest: c, ctx: ctx, db: tx.Reader, viewer: v, now: c.Now(), serial: tx.At.Serial}
		if s.catalog, err = c.catalogIn(tx.Reader, tx.At.Catalog); err != nil {
			return err
		}
		if err := s.recordForm(tx); err != nil {
			return err
		}
		return do(s, tx)
	})
}

// organize is change for organizers. What do says it did goes into the audit
// log in the same transaction; it says nothing if it changed nothing.
func (c *Contest) organize(ctx context.Context, v Viewer, do func(*scene, *store.Tx) (did string, err error)) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	return c.change(ctx, v, func(s *scene, tx *store.Tx) error {
		if err := s.viewer.RequireOrganizer(); err != nil {
			return err
		}
		did, err := do(s, tx)
		if err != nil || did == "" {
			return err
		}
		return tx.AddAction(&store.Action{UserID: s.viewer.UserID, CommandLine: !s.viewer.LoggedIn(), Text: did, CreatedAt: s.now})
	})
}

// organizeTask is organize for a call about one task.
func (c *Contest) organizeTask(ctx context.Context, v Viewer, slug string, do func(*scene, *store.Tx, *task) (string, error)) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		t, err := s.task(slug)
		if err != nil {
			return "", err
		}
		return do(s, tx, t)
	})
}

// oversee is lookAtTask for organizers.
func (c *Contest) oversee(ctx context.Context, v Viewer, slug string) (*scene, *task, error) {
	if err := v.RequireOrganizer(); err != nil {
		return nil, nil, err
	}
	return c.lookAtTask(ctx, v, slug)
}

// lookAsOrganizer is look for organizers.
func (c *Contest) lookAsOrganizer(ctx context.Context, v Viewer) (*scene, error) {
	if err := v.RequireOrganizer(); err != nil {
		return nil, err
	}
	return c.look(ctx, v)
}
