package pinned

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
)

// A database is the flags that name one.
type database []string

// with returns a command's arguments for working on the database.
func (db database) with(args ...string) []string { return slices.Concat(args, db) }

// onBoth runs a test with an empty database of each kind.
func onBoth(t *testing.T, test func(*testing.T, database)) {
	t.Run("sqlite", func(t *testing.T) { test(t, database{"--data-dir", t.TempDir()}) })
	t.Run("postgres", func(t *testing.T) { test(t, postgres(t)) })
}

func postgres(t *testing.T) database {
	server := os.Getenv("DDIBOARD_TEST_POSTGRES")
	if server == "" {
		t.Skip("set DDIBOARD_TEST_POSTGRES to a postgres:// URL to test on PostgreSQL")
	}
	address, err := url.Parse(server)
	check(t, err)
	admin, err := sql.Open("pgx", server)
	check(t, err)
	schema := "test_" + strings.ToLower(rand.Text())
	_, err = admin.Exec("CREATE SCHEMA " + schema)
	check(t, err)
	t.Cleanup(func() {
		defer admin.Close()
		_, err := admin.Exec("DROP SCHEMA " + schema + " CASCADE")
		check(t, err)
	})
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return database{"--data-dir", t.TempDir(), "--database-url", address.String()}
}
