//go:build unix

package stress

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const bouncerSettings = `[databases]
ddiboard = %s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = %s
default_pool_size = %d
`

// behindPgBouncer returns an empty database. A schema would not do, since PgBouncer refuses a search_path.
func behindPgBouncer(t *testing.T, mode string, poolSize int) store.Location {
	t.Helper()
	server := storetest.Postgres(t).URL
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		t.Skip("put pgbouncer on the PATH to test behind it")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	port := free.Addr().(*net.TCPAddr).Port
	settings := fmt.Sprintf(bouncerSettings, newDatabase(t, server), port, mode, poolSize)
	if os.Getuid() == 0 {
		settings += "user = nobody\n" // it refuses to run as root
	}
	file := filepath.Join(t.TempDir(), "pgbouncer.ini")
	check(t, os.WriteFile(file, []byte(settings), 0o600))
	check(t, free.Close())
	bouncer := launch(t, store.Location{}, exec.Command(program, file))
	servertest.Eventually(t, "PgBouncer is up", func() bool { return strings.Contains(bouncer.output(), "process up") })
	url := fmt.Sprintf("postgres://ddiboard@127.0.0.1:%d/ddiboard?sslmode=disable", port)
	return store.Location{DataDir: t.TempDir(), URL: url}
}

// newDatabase returns how PgBouncer reaches it.
func newDatabase(t *testing.T, server string) string {
	t.Helper()
	db, err := sql.Open("pgx", server)
	check(t, err)
	name := "test_" + strings.ToLower(rand.Text())
	_, err = db.Exec("CREATE DATABASE " + name)
	check(t, err)
	t.Cleanup(func() {
		defer db.Close()
		_, err := db.Exec("DROP DATABASE " + name + " WITH (FORCE)")
		check(t, err)
	})
	to, err := pgconn.ParseConfig(server)
	check(t, err)
	way := fmt.Sprintf("host=%s port=%d user=%s dbname=%s", to.Host, to.Port, to.User, name)
	if to.Password != "" {
		way += " password=" + to.Password
	}
	return way
}

func TestServersAgreeBehindPgBouncer(t *testing.T) {
	t.Parallel()
	// These are the smallest pools that the manual advises for three processes and a command.
	for mode, poolSize := range map[string]int{"session": 4 * 16, "transaction": 4 + 1} {
		t.Run(mode, func(t *testing.T) { serversAndAWorkerAgree(t, behindPgBouncer(t, mode, poolSize)) })
	}
}

func TestABackupMovesThroughPgBouncer(t *testing.T) {
	t.Parallel()
	moveABackupAmongUploads(t, behindPgBouncer(t, "transaction", 3), behindPgBouncer(t, "transaction", 3))
}
