// Package store keeps all of the server's state, in SQLite or PostgreSQL. It is
// the only package that knows SQL. It hands out contest's types, and its own
// for what no rule is about, such as tokens and trainings. It decides nothing.
package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/ddiboard/ddiboard/migrations"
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
	dataDir  string
	jobs     *river.Client[*sql.Tx]
	// writing queues this process's writers in order. SQLite would have them poll.
	writing chan struct{}
}

const maxConnections = 16

// Open connects, creating the data folder if need be, and applies the migrations.
func Open(ctx context.Context, at Location) (*Store, error) {
	s, err := connect(at)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) prepare(ctx context.Context) error {
	err := s.alone(ctx, func(ctx context.Context) error { return s.migrate(ctx, migrations.Latest()) })
	if err != nil {
		return err
	}
	if s.db, err = s.openGORM(s.pool); err != nil {
		return err
	}
	s.jobs, err = river.NewClient(s.JobDriver(), &river.Config{})
	return err
}

// connect makes the pool of connections, each of which is opened when first needed.
func connect(at Location) (s *Store, err error) {
	s = &Store{postgres: at.URL != "", dataDir: at.DataDir, writing: make(chan struct{}, 1)}
	if s.postgres {
		s.pool, err = postgresPool(at.URL)
	} else {
		s.pool, err = sqlitePool(at.DataDir)
	}
	if err != nil {
		return nil, err
	}
	s.pool.SetMaxOpenConns(maxConnections)
	s.pool.SetMaxIdleConns(maxConnections)
	s.pool.SetConnMaxIdleTime(5 * time.Minute)
	return s, nil
}

func (s *Store) openGORM(conn gorm.ConnPool) (*gorm.DB, error) {
	config := &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true}
	if s.postgres {
		return gorm.Open(postgres.New(postgres.Config{Conn: conn}), config)
	}
	return gorm.Open(sqliteDialect{conn}, config)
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
