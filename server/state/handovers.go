package state

import (
	"context"
	"log/slog"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// handOver stores the handovers that are due, and returns the catalog in which their test splits are out.
// If that fails the splits go on waiting, and the next call tries again. Call it outside a transaction.
func (s *Shared) handOver(ctx context.Context) (store.Revision, *contest.Catalog, error) {
	s.handingOver.Lock()
	defer s.handingOver.Unlock()
	// The calls that have waited for the lock need no transaction of their own.
	if len(s.catalog.Load().DueHandovers(s.Now())) > 0 {
		err := s.Write(ctx, contest.Operator, func(req *Request, tx *store.Tx) error {
			for _, due := range req.DueHandovers(req.Now) {
				if err := tx.AddHandover(due); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			slog.Warn("a test split could not go out", "error", err)
		}
	}
	revision, err := s.Store.Revision(ctx)
	if err != nil {
		return revision, nil, err
	}
	catalog, err := s.currentCatalog(ctx, revision.Catalog)
	return revision, catalog, err
}

// Foresee returns the catalog as it will be if the request's transaction commits. It is not kept.
func (req *Request) Foresee() (*contest.Catalog, error) {
	return loadCatalog(req.DB, req.Catalog, &fingerprintLoader{db: req.DB})
}
