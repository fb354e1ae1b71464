// Package storetest gives tests empty databases of both kinds.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/store"
)

// OnBoth runs test on SQLite and on PostgreSQL, each time with an empty database.
func OnBoth(t *testing.T, test func(t *testing.T, at store.Location)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns an empty data folder.
func SQLite(t testing.TB) store.Location { return store.Location{DataDir: t.TempDir()} }

// Postgres returns an empty schema on the server that DDIBOARD_TEST_POSTGRES names.
func Postgres(t testing.TB) store.Location {
	t.Helper()
	server := os.Getenv("DDIBOARD_TEST_POSTGRES")
	if server == "" {
		t.Skip("set DDIBOARD_TEST_POSTGRES to a postgres:// URL to test on PostgreSQL")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("pgx", server)
	if err != nil {
		t.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	if _, err := db.Exec("CREATE SCHEMA " + schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer db.Close()
		if _, err := db.Exec("DROP SCHEMA " + schema + " CASCADE"); err != nil {
			t.Error(err)
		}
	})
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return store.Location{DataDir: t.TempDir(), URL: address.String()}
}

// Open opens a database until the test ends.
func Open(t testing.TB, at store.Location) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), at)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}
