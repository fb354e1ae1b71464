package store

import (
	"context"
	"database/sql/driver"
)

// SQLite takes longer to parse most of our statements than to run them, and unlike pgx its driver keeps none.
const (
	// keptStatements is for each connection.
	keptStatements = 64
	// longestKept leaves out statements with long lists, which are large and seldom come twice.
	longestKept = 1000
)

// A keepingConnector makes connections that keep their prepared statements.
type keepingConnector struct{ driver.Connector }

func (k keepingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := k.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &keepingConn{sqliteConn: conn.(sqliteConn), idle: map[string]sqliteStatement{}}, nil
}

// sqliteConn leaves out the driver's ways to run a query directly,
// so database/sql prepares every statement, and closes it after its last row.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// A keepingConn needs no lock: database/sql makes one call on a connection at a time.
type keepingConn struct {
	sqliteConn
	// idle has the statements that are not in use, by their text.
	idle map[string]sqliteStatement
}

func (c *keepingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if kept, found := c.idle[query]; found {
		delete(c.idle, query)
		return &lentStatement{kept, c, query}, nil
	}
	prepared, err := c.sqliteConn.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return &lentStatement{prepared.(sqliteStatement), c, query}, nil
}

func (c *keepingConn) Close() error {
	for len(c.idle) > 0 {
		c.dropOne()
	}
	return c.sqliteConn.Close()
}

// dropOne picks at random. A statement that is run often soon comes back.
func (c *keepingConn) dropOne() {
	for query, statement := range c.idle {
		delete(c.idle, query)
		_ = statement.Close() // it would only repeat the error of its last run
		return
	}
}

// A lentStatement goes back to its connection when it is closed.
type lentStatement struct {
	sqliteStatement
	conn  *keepingConn
	query string
}

func (s *lentStatement) Close() error {
	_, haveOne := s.conn.idle[s.query]
	if haveOne || len(s.query) > longestKept {
		return s.sqliteStatement.Close()
	}
	if len(s.conn.idle) == keptStatements {
		s.conn.dropOne()
	}
	s.conn.idle[s.query] = s.sqliteStatement
	return nil
}
