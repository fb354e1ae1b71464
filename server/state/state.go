// Package state is what every call to a service begins with. Read and Write
// give the call a Request: its viewer, its moment, the catalog as the database
// has it, and a way to query. Write also refuses a form that was sent twice, and
// WriteTask logs an organizer's change in its transaction.
//
// It loads what contest's rules need, and knows none of the services.
package state

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// Shared is what all calls on one database share. Its catalog is checked against
// the database's revision on every call, so any number of processes may each have one.
type Shared struct {
	Store *store.Store
	// Key signs tokens, and is the same for all servers.
	Key auth.Key
	// Memory is shared out among the calls that work on whole splits or large files.
	Memory *memory.Budget
	// CodeGuesses throttles each person's attempts at the code of a task or a campaign.
	CodeGuesses *auth.Throttle

	clock          func() time.Time
	catalog        atomic.Pointer[contest.Catalog]
	loadingCatalog sync.Mutex
	handingOver    sync.Mutex
	// unsaved has the fingerprints that were made for the catalog, until one request takes and stores them.
	unsaved atomic.Pointer[[]store.Fingerprint]
}

// New loads the database's signing key, which the first call on a database makes.
func New(ctx context.Context, db *store.Store, clock func() time.Time) (*Shared, error) {
	key, err := loadKey(ctx, db)
	if err != nil {
		return nil, err
	}
	return &Shared{
		Store: db, Key: key, Memory: memory.NewBudget(memory.ForWork()),
		CodeGuesses: auth.NewThrottle(10, time.Minute), clock: clock,
	}, nil
}

func loadKey(ctx context.Context, db *store.Store) (auth.Key, error) {
	const name = "signing-key"
	secret, err := db.Read(ctx).Secret(name)
	if err != nil {
		return nil, err
	}
	if secret != nil {
		return secret.Value, nil
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AddSecret(&store.Secret{Name: name, Value: auth.NewKey()}); err != nil {
			return err
		}
		// Another server's key stays, if that was quicker.
		secret, err = tx.Secret(name)
		return err
	})
	if err != nil {
		return nil, err
	}
	return secret.Value, nil
}

// Now is the time in UTC, no finer than both databases keep it.
func (s *Shared) Now() time.Time { return s.clock().UTC().Truncate(time.Microsecond) }

// Ping reports whether the database answers.
func (s *Shared) Ping(ctx context.Context) error {
	_, err := s.Store.Revision(ctx)
	return err
}

// Throttle counts an attempt under a key, and refuses one too many.
func (s *Shared) Throttle(throttle *auth.Throttle, key string) error {
	if !throttle.Allow(key, s.Now()) {
		return contest.Errorf(contest.Throttled, "Too many attempts. Wait a minute, and try again.")
	}
	return nil
}
