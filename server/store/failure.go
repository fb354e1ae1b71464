package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var errBusy = errors.New("gave up waiting for the writers ahead")

// Full reports whether err means that the database's disk has no room.
func Full(err error) bool {
	if lite, ok := errors.AsType[*sqlite.Error](err); ok {
		return lite.Code()&0xff == sqlite3.SQLITE_FULL || lite.Code() == sqlite3.SQLITE_IOERR_SHMSIZE
	}
	pg, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pg.Code == "53100"
}

// notOpened names a full disk, of which SQLite may say only "disk I/O error".
func notOpened(err error) error {
	if Full(err) {
		return fmt.Errorf("open the database: its disk is full: %w", err)
	}
	return fmt.Errorf("open the database: %w", err)
}

// passingStates begin PostgreSQL's codes for a lost connection, a lack of
// resources, a shutdown, a failing disk, a standby that takes no writes, a
// transaction that sat idle, and a lock that was not granted.
var passingStates = []string{"08", "53", "57", "58", "25006", "25P03", "55P03"}

var passingErrors = []error{
	errBusy, context.DeadlineExceeded, driver.ErrBadConn, sql.ErrConnDone, pgconn.ErrConnClosed, io.ErrUnexpectedEOF,
}

// Unavailable reports whether err means that the database is away or busy, so
// that the same call may succeed later.
func Unavailable(err error) bool {
	if lite, ok := errors.AsType[*sqlite.Error](err); ok {
		code := lite.Code() & 0xff
		return code == sqlite3.SQLITE_BUSY || code == sqlite3.SQLITE_IOERR || code == sqlite3.SQLITE_CANTOPEN
	}
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting {
		return true
	}
	if pg, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.ContainsFunc(passingStates, func(state string) bool { return strings.HasPrefix(pg.Code, state) })
	}
	_, network := errors.AsType[*net.OpError](err)
	return network || slices.ContainsFunc(passingErrors, func(passing error) bool { return errors.Is(err, passing) })
}
