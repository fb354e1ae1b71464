package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"modernc.org/sqlite"

	"github.com/ddiboard/ddiboard/migrations"
)

const sqliteFile = "ddiboard.db"

// Find fails if opening the location would make a new SQLite database.
func (at Location) Find() error {
	if _, err := os.Stat(filepath.Join(at.DataDir, sqliteFile)); at.URL == "" && err != nil {
		return fmt.Errorf("find the database: %w; give the server's --data-dir or --database-url", err)
	}
	return nil
}

func sqlitePool(dataDir string) (*sql.DB, error) {
	// The folder holds gold and the signing key, so only its owner may read it.
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	// Only a new file is opened here: closing any descriptor of a file drops all
	// the locks that this process holds on it.
	path := filepath.Join(dataDir, sqliteFile)
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_RDWR, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("make the database: %w", err)
	}
	// Without immediate transactions, concurrent writers fail rather than wait.
	// Without a limit, the log would keep the size that it reached during a backup.
	// Without fullfsync, macOS leaves commits and checkpoints in the disk's cache, where a power cut loses them.
	const options = "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)" +
		"&_pragma=journal_size_limit(67108864)&_pragma=fullfsync(1)&_txlock=immediate&_time_format=sqlite"
	name := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	connector, err := sqlite.NewConnector("file:" + name + "?" + options)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(keepingConnector{connector}), nil
}

// sqliteTypes renames the three column types in which the two databases differ.
var sqliteTypes = strings.NewReplacer(
	"BIGSERIAL PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT",
	"TIMESTAMPTZ", "DATETIME",
	"BYTEA", "BLOB",
)

func sqliteMigrations() (fs.FS, error) {
	names, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return nil, err
	}
	translated := fstest.MapFS{}
	for _, name := range names {
		text, err := migrations.Files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		translated[name] = &fstest.MapFile{Data: []byte(sqliteTypes.Replace(string(text)))}
	}
	return translated, nil
}
