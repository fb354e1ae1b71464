package store

import (
	"context"
	"database/sql"
	"testing"
	"time"
)

// ParseURL reads a database URL without connecting to it.
var ParseURL = parseURL

// Pool lets a test do what no caller can.
func (s *Store) Pool() *sql.DB { return s.pool }

// SetPatience is for a test that is not parallel, before it opens a store.
func SetPatience(t *testing.T, to time.Duration) {
	before := patience
	patience = to
	t.Cleanup(func() { patience = before })
}

// MakeSchema makes the tables of an earlier ddiboard, and runs statements on them.
func MakeSchema(ctx context.Context, at Location, version int64, statements string) error {
	s, err := connect(at)
	if err != nil {
		return err
	}
	defer s.Close()
	if err = s.migrate(ctx, version); err == nil {
		_, err = s.pool.ExecContext(ctx, statements)
	}
	return err
}
