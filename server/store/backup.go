package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/gzip"
)

// Backup writes the whole database as it is at one moment, a row at a time.
// Servers may go on writing. It changes nothing, and so migrates nothing.
func Backup(ctx context.Context, at Location, w io.Writer) (*Summary, error) {
	if err := at.Find(); err != nil {
		return nil, err
	}
	s, err := connect(at)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	summary := &Summary{Made: time.Now().UTC().Truncate(time.Second)}
	moment := &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}
	return summary, s.lengthy(ctx, moment, func(ctx context.Context, snapshot *sql.Tx) error {
		return s.dump(ctx, snapshot, w, summary)
	})
}

func (s *Store) dump(ctx context.Context, snapshot *sql.Tx, w io.Writer, summary *Summary) error {
	version, err := s.schemaVersion(ctx, snapshot)
	if err != nil {
		return err
	}
	if version == 0 {
		return errors.New("ddiboard has never used this database, so there is nothing to back up")
	}
	tables, err := layout(ctx, version)
	if err != nil {
		return err
	}
	packed := gzip.NewWriter(w)
	lines := json.NewEncoder(packed)
	if err := lines.Encode(header{backupFormat, backupVersion, version, summary.Made}); err != nil {
		return err
	}
	for _, t := range append(tables, jobTable) {
		rows, err := s.dumpTable(ctx, snapshot, t, lines)
		if err != nil {
			return fmt.Errorf("back up table %s: %w", t.name, err)
		}
		summary.count(t, rows)
	}
	return packed.Close()
}

func (s *Store) dumpTable(
	ctx context.Context, snapshot *sql.Tx, t table, lines *json.Encoder,
) (written int, err error) {
	head := heading{Table: t.name, Columns: t.columnNames()}
	if t.serial {
		lastID := "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1"
		if s.postgres {
			lastID = "SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence($1, 'id')::regclass), 0)"
		}
		if err := snapshot.QueryRowContext(ctx, lastID, t.name).Scan(&head.LastID); err != nil {
			return 0, err
		}
	}
	if err := lines.Encode(head); err != nil {
		return 0, err
	}
	rows, err := snapshot.QueryContext(ctx, s.selectAll(t))
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	values, targets := make(row, len(t.columns)), make([]any, len(t.columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for ; rows.Next(); written++ {
		if err := rows.Scan(targets...); err != nil {
			return 0, err
		}
		for i, value := range values {
			if value == nil {
				continue
			}
			if *value, err = t.columns[i].spell(*value); err != nil {
				return 0, err
			}
		}
		if err := lines.Encode(values); err != nil {
			return 0, err
		}
	}
	if err := rows.Err(); err != nil {
		return 0, err
	}
	return written, lines.Encode(row(nil))
}
