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
	"sync/atomic"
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
	setup := &connectionSetup{modeIsGiven: strings.Contains(url, "default_query_exec_mode=")}
	return stdlib.OpenDB(*config, stdlib.OptionBeforeConnect(setup.before), stdlib.OptionAfterConnect(setup.after),
		stdlib.OptionShouldPing(checkRested), stdlib.OptionResetSession(dropClosed)), nil
}

// A connectionSetup notices a pooler, such as PgBouncer. That may give each transaction another
// of PostgreSQL's connections, so no named statement can be kept there, unless the URL says otherwise.
type connectionSetup struct {
	modeIsGiven bool
	pooled      atomic.Bool
}

func (s *connectionSetup) before(_ context.Context, config *pgx.ConnConfig) error {
	if s.pooled.Load() {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return nil
}

func (s *connectionSetup) after(ctx context.Context, conn *pgx.Conn) error {
	query := "SELECT pg_backend_pid(), " + evictWhenSilent(forSession)
	var backend uint32
	if err := conn.QueryRow(ctx, query, pgx.QueryExecModeExec).Scan(&backend, nil); err != nil {
		_ = conn.Close(ctx) // it is broken already
		return err
	}
	// A pooler greets its clients with a process id of its own making.
	direct := backend == conn.PgConn().PID()
	if direct || s.modeIsGiven || conn.Config().DefaultQueryExecMode == pgx.QueryExecModeCacheDescribe {
		return nil
	}
	s.pooled.Store(true)
	_ = conn.Close(ctx)      // nothing was done on it
	return driver.ErrBadConn // on which database/sql connects again
}

// plainURL has at most one @, before the path. In any other, part of the password
// could be taken for a host or a database, and be named in an error.
var plainURL = regexp.MustCompile(`^postgres(ql)?://([^@/]*@)?[^@]*$`)

func parseURL(url string) (*pgx.ConnConfig, error) {
	const form = "write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
		"and in a name or a password write @ as %40, / as %2F and % as %25"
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
	lengthyKey struct{}
	cancelKey  struct{}
)

func (statementLimit) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	if ctx.Value(lengthyKey{}) != nil {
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

// How long a setting lasts, as set_config takes it.
const forTransaction, forSession = "true", "false"

// evictWhenSilent is an SQL expression that has PostgreSQL end a transaction whose
// server has fallen silent, before the writers that wait for its locks give up.
func evictWhenSilent(lasting string) string {
	const set = "set_config('idle_in_transaction_session_timeout', '%d', %s)"
	return fmt.Sprintf(set, (patience * 2 / 3).Milliseconds(), lasting)
}

// lengthy runs do in a transaction that has no limit of time, for work that grows with the database or waits on a file.
func (s *Store) lengthy(ctx context.Context, options *sql.TxOptions, do func(context.Context, *sql.Tx) error) error {
	tx, err := s.pool.BeginTx(ctx, options)
	if err != nil {
		return notOpened(err)
	}
	defer func() { _ = tx.Rollback() }()
	if s.postgres {
		if _, err := tx.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = 0"); err != nil {
			return err
		}
	}
	if err := do(context.WithValue(ctx, lengthyKey{}, true), tx); err != nil {
		return err
	}
	return tx.Commit()
}
