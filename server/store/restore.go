package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ddiboard/ddiboard/migrations"
)

// Restore fills an empty database from a backup of either kind of database, in
// one transaction, and then migrates it. Servers that start meanwhile wait.
func Restore(ctx context.Context, at Location, r io.Reader) (*Summary, error) {
	lines, head, err := openBackup(r)
	if err != nil {
		return nil, err
	}
	s, err := connect(at)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	summary := &Summary{Made: head.Made}
	err = s.alone(ctx, func(ctx context.Context) error {
		if err := s.makeWay(ctx); err != nil {
			return err
		}
		if err := s.migrate(ctx, head.Schema); err != nil {
			return err
		}
		if err := s.load(ctx, head.Schema, lines, summary); err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
		return s.migrate(ctx, migrations.Latest())
	})
	return summary, err
}

// makeWay refuses a database that was ever written to. It drops the tables of one
// that was not, such as a failed restore leaves, since they may be newer than the backup.
func (s *Store) makeWay(ctx context.Context) error {
	version, err := s.schemaVersion(ctx, s.pool)
	if err != nil || version == 0 {
		return err
	}
	tables, err := layout(ctx, version)
	if err != nil {
		return err
	}
	return s.lengthy(ctx, nil, func(ctx context.Context, tx *sql.Tx) error {
		var writes int64
		const lock = "UPDATE revisions SET serial = serial RETURNING serial"
		if err := tx.QueryRowContext(ctx, lock).Scan(&writes); err != nil {
			return err
		}
		if writes > 0 {
			return errors.New("the database is not empty, and was left as it is: " +
				"restore into a new database or data folder, before any server starts on it")
		}
		for _, t := range slices.Backward(append(tables, table{name: "goose_db_version"})) {
			if _, err := tx.ExecContext(ctx, `DROP TABLE "`+t.name+`"`); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) load(ctx context.Context, version int64, lines *json.Decoder, summary *Summary) error {
	tables, err := layout(ctx, version)
	if err != nil {
		return err
	}
	return s.lengthy(ctx, nil, func(ctx context.Context, tx *sql.Tx) error {
		for _, t := range append(tables, jobTable) {
			rows, err := s.loadTable(ctx, tx, t, lines)
			if err != nil {
				return fmt.Errorf("table %s: %w", t.name, err)
			}
			summary.count(t, rows)
		}
		// Only reading to the very end checks the sum.
		if _, err := lines.Token(); !errors.Is(err, io.EOF) {
			return damaged(cmp.Or(err, errors.New("it goes on after its last table")))
		}
		return nil
	})
}

func (s *Store) loadTable(ctx context.Context, tx *sql.Tx, t table, lines *json.Decoder) (loaded int, err error) {
	var head heading
	if err := lines.Decode(&head); err != nil {
		return 0, damaged(err)
	}
	if head.Table != t.name || !slices.Equal(head.Columns, t.columnNames()) {
		return 0, damaged(errors.New("its tables are not those of its schema version"))
	}
	// A migration may have put rows in, which the backup has too.
	if _, err := tx.ExecContext(ctx, `DELETE FROM "`+t.name+`"`); err != nil {
		return 0, err
	}
	if err := s.setLastID(ctx, tx, head); err != nil {
		return 0, err
	}
	insert, err := tx.PrepareContext(ctx, s.insertInto(t))
	if err != nil {
		return 0, err
	}
	defer insert.Close()
	for ; ; loaded++ {
		values, err := t.readRow(lines)
		if err != nil {
			return 0, damaged(err)
		}
		if values == nil {
			return loaded, nil
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return 0, err
		}
	}
}

// setLastID makes new rows follow all that the table ever had.
func (s *Store) setLastID(ctx context.Context, tx *sql.Tx, head heading) error {
	if head.LastID == 0 {
		return nil
	}
	set := "DELETE FROM sqlite_sequence WHERE name = $1; INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)"
	if s.postgres {
		set = "SELECT setval(pg_get_serial_sequence($1, 'id'), $2)"
	}
	_, err := tx.ExecContext(ctx, set, head.Table, head.LastID)
	return err
}
