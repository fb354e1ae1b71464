package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/riverqueue/river"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// A Reader runs queries, inside a transaction or not.
type Reader struct {
	db *gorm.DB
}

// Read returns a reader outside any transaction.
func (s *Store) Read(ctx context.Context) Reader { return Reader{s.db.WithContext(ctx)} }

// Snapshot gives read a view of one moment, and blocks no writer.
func (s *Store) Snapshot(ctx context.Context, read func(Reader) error) error {
	return s.db.WithContext(ctx).Transaction(func(db *gorm.DB) error { return read(Reader{db}) },
		&sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
}

// A Revision tells a cache whether it is current.
type Revision struct {
	ID int64
	// Serial grows with every write.
	Serial int64
	// Catalog is the serial of the last change to tasks, phases, golds or teams.
	Catalog int64
}

// Revision returns the database's revision.
func (s *Store) Revision(ctx context.Context) (rev Revision, err error) {
	const query = "SELECT id, serial, catalog FROM revisions"
	err = s.pool.QueryRowContext(ctx, query).Scan(&rev.ID, &rev.Serial, &rev.Catalog)
	return rev, err
}

// A Tx is the one write transaction under way in the whole database.
type Tx struct {
	Reader
	// At is the revision at the start of the transaction, with its own serial.
	At   Revision
	jobs *river.Client[*sql.Tx]
}

// Write runs change in a transaction. All writers, on all servers, lock the
// same row first, so whatever change has read still holds when it commits: a
// quota cannot be raced, and serials become visible in order.
func (s *Store) Write(ctx context.Context, change func(*Tx) error) error {
	select {
	case s.writing <- struct{}{}:
		defer func() { <-s.writing }()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return errBusy
	}
	return s.db.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		tx := &Tx{Reader: Reader{db}, jobs: s.jobs}
		lock := "UPDATE revisions SET serial = serial + 1 RETURNING id, serial, catalog"
		if s.postgres {
			// Behind a pooler, this transaction may be on a connection that lacks the setting.
			lock += ", " + evictWhenSilent(forTransaction)
		}
		if err := db.Raw(lock).Scan(&tx.At).Error; err != nil {
			return err
		}
		return change(tx)
	})
}

// touchCatalog marks the catalog as changed, if the change that came before succeeded.
func (tx *Tx) touchCatalog(change *gorm.DB) error {
	if change.Error != nil {
		return change.Error
	}
	return tx.db.Exec("UPDATE revisions SET catalog = serial").Error
}

// Enqueue adds a job that starts only if the transaction commits, and returns its id.
func (tx *Tx) Enqueue(job river.JobArgs) (int64, error) {
	result, err := tx.jobs.InsertTx(tx.db.Statement.Context, tx.db.Statement.ConnPool.(*sql.Tx), job, nil)
	if err != nil {
		return 0, err
	}
	return result.Job.ID, nil
}

// upsert inserts a row, or replaces the one with its key.
func upsert[T any](tx *Tx, row *T) *gorm.DB {
	return tx.db.Clauses(clause.OnConflict{UpdateAll: true}).Create(row)
}

// one returns the row that query finds, or nil.
func one[T any](query *gorm.DB) (*T, error) {
	rows, err := all[T](query.Limit(1))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	return &rows[0], nil
}

func all[T any](query *gorm.DB) ([]T, error) {
	var rows []T
	err := query.Find(&rows).Error
	return rows, err
}

func count(query *gorm.DB) (int, error) {
	var n int64
	err := query.Count(&n).Error
	return int(n), err
}

// A Page is a window on a long list.
type Page struct {
	Offset, Limit int
}

func (p Page) of(query *gorm.DB) *gorm.DB { return query.Offset(p.Offset).Limit(p.Limit) }
