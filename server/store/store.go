// Package store keeps all of the server's state, in SQLite or PostgreSQL. It is
// the only package that knows SQL, and it knows none of a contest's rules.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"gorm.io/driver/postgres"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
	_ "modernc.org/sqlite" // registers the driver named "sqlite", which needs no cgo
)

// Location says which database to open: PostgreSQL at URL, or else SQLite in DataDir.
type Location struct {
	DataDir string
	URL     string
}

// A Store is an open database whose schema is current.
type Store struct {
	db       *gorm.DB
	pool     *sql.DB
	postgres bool
	jobs     *river.Client[*sql.Tx]
	// writing queues this process's writers in order. SQLite would have them poll.
	writing chan struct{}
}

const maxConnections = 16

// Open connects, creating the data folder if need be, and applies the migrations.
func Open(ctx context.Context, at Location) (*Store, error) {
	s := &Store{postgres: at.URL != "", writing: make(chan struct{}, 1)}
	dialector, err := at.dialector()
	if err != nil {
		return nil, err
	}
	s.db, err = gorm.Open(dialector, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true})
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	if s.pool, err = s.db.DB(); err != nil {
		return nil, err
	}
	s.pool.SetMaxOpenConns(maxConnections)
	s.pool.SetMaxIdleConns(maxConnections)
	s.pool.SetConnMaxIdleTime(5 * time.Minute)
	if err = s.migrate(ctx); err == nil {
		s.jobs, err = river.NewClient(s.JobDriver(), &river.Config{})
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (at Location) dialector() (gorm.Dialector, error) {
	if at.URL != "" {
		return postgres.Open(at.URL), nil
	}
	// The folder holds gold and the signing key, so only its owner may read it.
	if err := os.MkdirAll(at.DataDir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	path := filepath.Join(at.DataDir, "ddiboard.db")
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	// Without immediate transactions, concurrent writers fail rather than wait.
	const options = "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)" +
		"&_txlock=immediate&_time_format=sqlite"
	name := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	return sqlite.New(sqlite.Config{DriverName: "sqlite", DSN: "file:" + name + "?" + options}), nil
}

// Close ends the connections.
func (s *Store) Close() error { return s.pool.Close() }

// JobDriver is River's driver for this database.
func (s *Store) JobDriver() riverdriver.Driver[*sql.Tx] {
	if s.postgres {
		return riverdatabasesql.New(s.pool)
	}
	return riversqlite.New(s.pool)
}
