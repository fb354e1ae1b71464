package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// patience is how long a statement may take on PostgreSQL, and how long a writer
// waits for its turn. The other limits are shares of it, so a test can shorten them all.
var patience = 30 * time.Second

func postgresPool(url string) (*sql.DB, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, patience/6)
	config.Tracer = statementLimit{}
	return stdlib.OpenDB(*config, stdlib.OptionShouldPing(checkRested), stdlib.OptionResetSession(dropClosed)), nil
}

// plainURL has at most one @, before the path. In any other, part of the password
// could be taken for a host or a database, and be named in an error.
var plainURL = regexp.MustCompile(`^postgres(ql)?://([^@/]*@)?[^@]*$`)

func parseURL(url string) (*pgx.ConnConfig, error) {
	const form = "write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, and in a name or a password write @ as %40, / as %2F and % as %25"
	config, err := pgx.ParseConfig(url)
	// The cause may quote a parameter, which is no danger unless one is a password.
	if !plainURL.MatchString(url) || err != nil && strings.Contains(url, "password=") {
		return nil, errors.New("the database URL cannot be read: " + form)
	}
	if unread, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		unread.ConnString = "the database URL" // pgx masks the password only as far as it can find it
		return nil, fmt.Errorf("%w: %s", unread, form)
	}
	return config, err
}

// checkRested pings a connection that has been idle, and closes it unless it
// answers. It stands in for pgx's own ping, which would wait for ever.
func checkRested(ctx context.Context, rested stdlib.ShouldPingParams) bool {
	if rested.IdleDuration > time.Second {
		ctx, cancel := context.WithTimeout(ctx, patience/15)
		defer cancel()
		if rested.Conn.Ping(ctx) != nil {
			_ = rested.Conn.Close(ctx) // it is broken already
		}
	}
	return false
}

func dropClosed(_ context.Context, conn *pgx.Conn) error {
	if conn.IsClosed() {
		return driver.ErrBadConn
	}
	return nil
}

// statementLimit ends a statement that takes too long. PostgreSQL's own
// statement_timeout is no help when the network has gone silent.
type statementLimit struct{}

type (
	unhurriedKey struct{}
	cancelKey    struct{}
)

// unhurried lifts the limit, for work that grows with the database.
func unhurried(ctx context.Context) context.Context {
	return context.WithValue(ctx, unhurriedKey{}, true)
}

func (statementLimit) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	if ctx.Value(unhurriedKey{}) != nil {
		return ctx
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	return context.WithValue(ctx, cancelKey{}, cancel)
}

func (statementLimit) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryEndData) {
	if cancel, ok := ctx.Value(cancelKey{}).(context.CancelFunc); ok {
		cancel()
	}
}

// evictIdleWriter is an expression that has PostgreSQL end the transaction if its
// server falls silent, before the writers that wait for its lock give up.
func evictIdleWriter() string {
	return fmt.Sprintf("set_config('idle_in_transaction_session_timeout', '%d', true)", (patience * 2 / 3).Milliseconds())
}
