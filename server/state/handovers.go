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
			return req.addHandovers(tx, req.DueHandovers(req.Now))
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

// addHandovers also logs each test split that goes out, once however many tasks' mentions it lists.
func (req *Request) addHandovers(tx *store.Tx, handovers []contest.Handover) error {
	logged := map[string]bool{}
	for _, h := range handovers {
		if err := tx.AddHandover(h); err != nil {
			return err
		}
		if logged[h.WithTask] {
			continue
		}
		logged[h.WithTask] = true
		if err := req.Audit(tx, h.CampaignID, h.InWords()); err != nil {
			return err
		}
	}
	return nil
}

// SettleSequence says what the transaction's changes so far do to when a campaign's gold mentions go out, and records
// those that they let out. Every change that can move or end a wait calls it, and has its consequences confirmed.
func (req *Request) SettleSequence(tx *store.Tx, c *contest.Campaign) (contest.SequenceChange, error) {
	if len(c.Tasks) == 0 {
		return contest.SequenceChange{}, nil
	}
	after, err := loadCatalog(req.DB, req.Catalog, &fingerprintLoader{db: req.DB})
	if err != nil {
		return contest.SequenceChange{}, err
	}
	change := req.SequenceChangeTo(after, c)
	return change, req.addHandovers(tx, change.Handovers)
}

// ConfirmInSequence refuses a stored change until its sender has accepted these consequences, and SettleSequence's.
func (req *Request) ConfirmInSequence(tx *store.Tx, c *contest.Campaign, consequences ...string) error {
	sequence, err := req.SettleSequence(tx, c)
	if err != nil {
		return err
	}
	return req.RequireConfirmed(append(consequences, sequence.Consequences...)...)
}
