package store

import (
	"fmt"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"
	"gorm.io/gorm/schema"
)

// sqliteDialect tells GORM how to write SQLite's SQL on our own connections.
// GORM's driver would do the same, but it imports a second SQLite, in C.
type sqliteDialect struct{ conn gorm.ConnPool }

func (sqliteDialect) Name() string { return "sqlite" }

func (d sqliteDialect) Initialize(db *gorm.DB) error {
	db.ConnPool = d.conn
	db.ClauseBuilders["LIMIT"] = writeSQLiteLimit
	callbacks.RegisterDefaultCallbacks(db, &callbacks.Config{
		CreateClauses: []string{"INSERT", "VALUES", "ON CONFLICT", "RETURNING"},
		UpdateClauses: []string{"UPDATE", "SET", "FROM", "WHERE", "RETURNING"},
		DeleteClauses: []string{"DELETE", "FROM", "WHERE", "RETURNING"},
	})
	return nil
}

// writeSQLiteLimit writes a limit even for an offset alone, which SQLite would refuse. A negative one means none.
func writeSQLiteLimit(c clause.Clause, to clause.Builder) {
	window := c.Expression.(clause.Limit)
	limit := -1
	if window.Limit != nil {
		limit = *window.Limit
	}
	_, _ = to.WriteString(fmt.Sprintf("LIMIT %d OFFSET %d", limit, window.Offset))
}

func (sqliteDialect) BindVarTo(to clause.Writer, _ *gorm.Statement, _ any) { _ = to.WriteByte('?') }

// QuoteTo uses backticks, because SQLite takes an unknown name in double quotes for a string.
func (sqliteDialect) QuoteTo(to clause.Writer, name string) {
	_ = to.WriteByte('`')
	_, _ = to.WriteString(sqliteNameEscapes.Replace(name))
	_ = to.WriteByte('`')
}

var sqliteNameEscapes = strings.NewReplacer("`", "``", ".", "`.`")

// DefaultValueOf is for a field that only some rows of a batch set. SQLite has no DEFAULT among an insert's values.
// NULL does for an id, and for "default:null", which is the only default that our rows declare.
func (sqliteDialect) DefaultValueOf(*schema.Field) clause.Expression { return clause.Expr{SQL: "NULL"} }

func (sqliteDialect) Explain(query string, values ...any) string {
	return logger.ExplainSQL(query, nil, "'", values...)
}

// Migrator is nil, and DataTypeOf serves only it: the schema comes from the migrations, never from GORM.
func (sqliteDialect) Migrator(*gorm.DB) gorm.Migrator { return nil }

func (sqliteDialect) DataTypeOf(field *schema.Field) string { return string(field.DataType) }
