package store

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"testing/fstest"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/ddiboard/ddiboard/migrations"
)

// migrationLock is the key of the PostgreSQL advisory lock that lets servers start together.
const migrationLock = 0x646469626f617264 // "ddiboard"

func (s *Store) migrate(ctx context.Context) error {
	dialect, files := goose.DialectPostgres, fs.FS(migrations.Files)
	if s.postgres {
		lock, err := s.pool.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = lock.Rollback() }()
		if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", int64(migrationLock)); err != nil {
			return err
		}
	} else {
		var err error
		dialect = goose.DialectSQLite3
		if files, err = forSQLite(files); err != nil {
			return err
		}
	}
	provider, err := goose.NewProvider(dialect, s.pool, files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	if stored > known {
		return fmt.Errorf("the database has schema version %d, and this ddiboard knows only up to %d: upgrade ddiboard", stored, known)
	}
	if _, err := provider.Up(ctx); err != nil {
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

// forSQLite renames the three column types in which the two databases differ.
func forSQLite(files fs.FS) (fs.FS, error) {
	types := strings.NewReplacer(
		"BIGSERIAL PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT",
		"TIMESTAMPTZ", "DATETIME",
		"BYTEA", "BLOB",
	)
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return nil, err
	}
	translated := fstest.MapFS{}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		translated[name] = &fstest.MapFile{Data: []byte(types.Replace(string(text)))}
	}
	return translated, nil
}
