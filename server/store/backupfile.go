package store

import (
	"database/sql/driver"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A backup is JSON Lines in gzip, whose checksum shows damage: a header, and then
// for each table a heading, its rows, and null.
const (
	backupFormat  = "ddiboard backup"
	backupVersion = 1
)

type header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Schema  int64     `json:"schema"`
	Made    time.Time `json:"made"`
}

type heading struct {
	Table   string   `json:"table"`
	Columns []string `json:"columns"`
	// LastID is the highest id ever handed out, which a deleted row may have had.
	LastID int64 `json:"last_id,omitempty"`
}

// A row has each value as text, or nil for NULL.
type row []*string

// A Summary says what a backup holds.
type Summary struct {
	Made time.Time
	// Jobs were waiting or under way.
	People, Teams, Runs, Jobs int
}

func (s *Summary) count(t table, rows int) {
	switch t.name {
	case "users":
		s.People = rows
	case "teams":
		s.Teams = rows
	case "runs":
		s.Runs = rows
	case jobTable.name:
		s.Jobs = rows
	}
}

func damaged(err error) error { return fmt.Errorf("the backup is damaged or cut short (%w)", err) }

func openBackup(r io.Reader) (lines *json.Decoder, head header, err error) {
	unpacked, err := gzip.NewReader(r)
	if err == nil {
		lines = json.NewDecoder(unpacked)
		err = lines.Decode(&head)
	}
	switch {
	case err != nil:
		return nil, head, fmt.Errorf("this is not a file as `ddiboard backup` wrote it, or it is damaged (%w)", err)
	case head.Format == backupFormat && head.Version > backupVersion:
		const problem = "the backup has format version %d, and this ddiboard knows only up to %d: upgrade ddiboard"
		return nil, head, fmt.Errorf(problem, head.Version, backupVersion)
	case head.Format != backupFormat || head.Schema < 1:
		return nil, head, errors.New("this is not a file that `ddiboard backup` wrote")
	}
	return lines, head, checkVersion("backup", head.Schema)
}

// readRow returns the values of the table's next row, or nil after its last.
func (t table) readRow(lines *json.Decoder) (values []any, err error) {
	var texts row
	if err := lines.Decode(&texts); err != nil || texts == nil {
		return nil, err
	}
	if len(texts) != len(t.columns) {
		return nil, fmt.Errorf("a row has %d values, not %d", len(texts), len(t.columns))
	}
	values = make([]any, len(texts))
	for i, text := range texts {
		if text == nil {
			continue
		}
		if values[i], err = t.columns[i].parse(*text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// spell turns a value, as database/sql gives it as text, into the one spelling that both databases share.
func (c column) spell(text string) (string, error) {
	if c.kind == "BLOB" {
		return base64.StdEncoding.EncodeToString([]byte(text)), nil
	}
	value, err := c.parse(text)
	switch value := value.(type) {
	case time.Time:
		text = value.Format(time.RFC3339Nano)
	case bool:
		text = strconv.FormatBool(value)
	}
	return text, err
}

// parse undoes spell.
func (c column) parse(text string) (driver.Value, error) {
	switch c.kind {
	case "TEXT", "JSONB":
		return text, nil
	case "BLOB":
		return base64.StdEncoding.DecodeString(text)
	case "BIGINT", "INTEGER":
		return strconv.ParseInt(text, 10, 64)
	case "DOUBLE PRECISION":
		return strconv.ParseFloat(text, 64)
	case "BOOLEAN":
		return strconv.ParseBool(text)
	case "DATETIME":
		at, err := time.Parse(time.RFC3339Nano, text)
		return at.UTC(), err
	}
	return nil, fmt.Errorf("a backup cannot hold the type %s", c.kind)
}
