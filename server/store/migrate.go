package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/ddiboard/ddiboard/migrations"
)

// alone runs do while no other process changes the schema. The lock goes with a process that dies.
func (s *Store) alone(ctx context.Context, do func(context.Context) error) error {
	if !s.postgres {
		unlock, err := lockedfile.MutexAt(filepath.Join(s.dataDir, "schema.lock")).Lock()
		if err != nil {
			return notOpened(err)
		}
		defer unlock()
		return do(ctx)
	}
	return s.lengthy(ctx, nil, func(ctx context.Context, lock *sql.Tx) error {
		const query = "SELECT pg_advisory_xact_lock(hashtext('ddiboard'), hashtext(current_schema()))"
		if _, err := lock.ExecContext(ctx, query); err != nil {
			return err
		}
		return do(ctx)
	})
}

func (s *Store) migrator() (*goose.Provider, error) {
	inGo := goose.WithGoMigrations(
		goose.NewGoMigration(migrations.Documents, &goose.GoFunc{RunTx: s.moveDocuments}, nil),
		goose.NewGoMigration(migrations.Choices, &goose.GoFunc{RunTx: s.addChoices}, nil),
		goose.NewGoMigration(migrations.IDs, &goose.GoFunc{RunTx: s.indexIDs}, nil),
	)
	if s.postgres {
		return goose.NewProvider(goose.DialectPostgres, s.pool, migrations.Files, inGo)
	}
	files, err := sqliteMigrations()
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, s.pool, files, inGo)
}

// migrate brings the schema up to a version, and the job queue up to date.
func (s *Store) migrate(ctx context.Context, version int64) error {
	if _, err := s.schemaVersion(ctx, s.pool); err != nil {
		return err
	}
	if err := s.migrateTables(ctx, version); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	jobs, err := rivermigrate.New(s.JobDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := jobs.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	return nil
}

func (s *Store) migrateTables(ctx context.Context, version int64) error {
	migrator, err := s.migrator()
	if err != nil {
		return err
	}
	_, err = migrator.UpTo(ctx, version)
	return err
}

// schemaVersion is 0 for a new database, and an error for one newer than this
// program. Unlike goose's, it writes nothing and can be read in a snapshot.
func (s *Store) schemaVersion(ctx context.Context, db database.DBTxConn) (version int64, err error) {
	exists := "SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version'"
	if s.postgres {
		exists = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'goose_db_version'"
	}
	var tables int
	if err = db.QueryRowContext(ctx, exists).Scan(&tables); err == nil && tables > 0 {
		err = db.QueryRowContext(ctx, "SELECT max(version_id) FROM goose_db_version").Scan(&version)
	}
	if err != nil {
		return 0, notOpened(err)
	}
	return version, checkVersion("database", version)
}

func checkVersion(of string, version int64) error {
	if known := migrations.Latest(); version > known {
		const problem = "the %s has schema version %d, and this ddiboard knows only up to %d: upgrade ddiboard"
		return fmt.Errorf(problem, of, version, known)
	}
	return nil
}
