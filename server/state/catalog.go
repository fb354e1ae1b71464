package state

import (
	"context"
	"log/slog"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// currentCatalog returns the catalog of at least this revision.
func (s *Shared) currentCatalog(ctx context.Context, revision int64) (*contest.Catalog, error) {
	if cached := s.catalog.Load(); cached != nil && cached.Revision >= revision {
		return cached, nil
	}
	defer s.saveFingerprints(ctx) // once the lock is free
	s.loadingCatalog.Lock()
	defer s.loadingCatalog.Unlock()
	var current *contest.Catalog
	err := s.Store.Snapshot(ctx, func(db store.Reader) (err error) {
		current, err = s.catalogIn(db, revision)
		return err
	})
	return current, err
}

// catalogIn is currentCatalog inside a transaction.
func (s *Shared) catalogIn(db store.Reader, revision int64) (*contest.Catalog, error) {
	cached := s.catalog.Load()
	if cached != nil && cached.Revision >= revision {
		return cached, nil
	}
	fingerprints := fingerprintLoader{db: db}
	loaded, err := loadCatalog(db, cached, &fingerprints)
	if err != nil {
		return nil, err
	}
	s.unsaved.Store(&fingerprints.made)
	s.catalog.Store(loaded)
	return loaded, nil
}

// loadCatalog reads again only what may have changed since an earlier catalog, which may be nil.
func loadCatalog(db store.Reader, earlier *contest.Catalog, fingerprints *fingerprintLoader) (*contest.Catalog, error) {
	var golds []*contest.Gold
	var handovers []contest.Handover
	if earlier != nil {
		handovers = earlier.Handovers
		for _, t := range earlier.Tasks {
			golds = append(golds, t.Golds...)
		}
	}
	records, err := db.Catalog(golds...)
	if err != nil {
		return nil, err
	}
	if records.Handovers, err = db.Handovers(handovers); err != nil {
		return nil, err
	}
	return contest.NewCatalog(records, earlier, fingerprints.load)
}

// A fingerprintLoader reads stored fingerprints, and makes those that an older database lacks.
type fingerprintLoader struct {
	db   store.Reader
	made []store.Fingerprint
}

func (l *fingerprintLoader) load(gold *contest.Gold, kind corpus.Kind) (overlap.Fingerprint, error) {
	stored, err := l.db.Fingerprint(gold.ID, kind)
	if err != nil {
		return overlap.Fingerprint{}, err
	}
	if stored != nil {
		return *stored, nil
	}
	split, err := l.db.Spool(gold, nil)
	if err != nil {
		return overlap.Fingerprint{}, err
	}
	defer split.Close()
	fingerprint := overlap.NewFingerprint(split, kind)
	row, err := store.PackFingerprint(gold.ID, kind, fingerprint)
	l.made = append(l.made, row)
	return fingerprint, err
}

// saveFingerprints stores those that were made for the catalog. Call it outside a transaction.
// If it fails, the next process makes them again.
func (s *Shared) saveFingerprints(ctx context.Context) {
	made := s.unsaved.Swap(nil)
	if made == nil || len(*made) == 0 {
		return
	}
	err := s.Store.Write(ctx, func(tx *store.Tx) error {
		for _, row := range *made {
			if err := tx.SaveFingerprint(row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		slog.Warn("fingerprints were not stored", "error", err)
	}
}
