package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// A table is what a backup knows of one table.
type table struct {
	name    string
	columns []column
	// serial says that the database hands out the table's ids.
	serial bool
}

type column struct {
	name string
	// kind is the column's type, as SQLite is told it.
	kind string
}

// jobTable is the part of River's queue that lets a job start again. The rest of
// its columns differ between the databases, and have defaults.
var jobTable = table{name: "river_job", serial: true, columns: []column{
	{"id", "BIGINT"}, {"kind", "TEXT"}, {"queue", "TEXT"},
	{"priority", "BIGINT"}, {"max_attempts", "BIGINT"}, {"args", "JSONB"},
}}

// layout lists the tables of a version of the schema, each after those that it
// refers to. It learns them by applying the migrations to a database in memory,
// so no table can be forgotten, and none of another program's is taken along.
func layout(ctx context.Context, version int64) ([]table, error) {
	pool, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	pool.SetMaxOpenConns(1) // each connection would have a database of its own
	if err := (&Store{pool: pool}).migrateTables(ctx, version); err != nil {
		return nil, err
	}
	rows, err := pool.QueryContext(ctx, `
		SELECT t.name, t.sql LIKE '%AUTOINCREMENT%', c.name, c.type, coalesce(k."table", t.name)
		FROM sqlite_schema t JOIN pragma_table_info(t.name) c
		LEFT JOIN pragma_foreign_key_list(t.name) k ON k."from" = c.name
		WHERE t.type = 'table' AND t.name NOT IN ('sqlite_sequence', 'goose_db_version') ORDER BY t.name, c.cid`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var tables []table
	parents := map[string][]string{}
	for rows.Next() {
		var (
			t      table
			c      column
			parent string
		)
		if err := rows.Scan(&t.name, &t.serial, &c.name, &c.kind, &parent); err != nil {
			return nil, err
		}
		if len(tables) == 0 || tables[len(tables)-1].name != t.name {
			tables = append(tables, t)
		}
		last := &tables[len(tables)-1]
		last.columns = append(last.columns, c)
		if parent != t.name {
			parents[t.name] = append(parents[t.name], parent)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	return parentsFirst(tables, parents)
}

func parentsFirst(waiting []table, parents map[string][]string) ([]table, error) {
	var ordered []table
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(t table) bool {
			isParent := func(other table) bool { return slices.Contains(parents[t.name], other.name) }
			return !slices.ContainsFunc(waiting, isParent)
		})
		if next < 0 {
			return nil, fmt.Errorf("table %s waits on tables that refer to each other", waiting[0].name)
		}
		ordered = append(ordered, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered, nil
}

func (t table) columnNames() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

// selectAll is the query for a table's rows. Their order puts a row after an earlier one that it refers to.
func (s *Store) selectAll(t table) string {
	list := make([]string, len(t.columns))
	for i, c := range t.columns {
		if list[i] = `"` + c.name + `"`; c.kind == "JSONB" && !s.postgres {
			list[i] = "json(" + list[i] + ")"
		}
	}
	only := ""
	if t.name == jobTable.name {
		only = "WHERE finalized_at IS NULL"
	}
	return fmt.Sprintf(`SELECT %s FROM "%s" %s ORDER BY 1`, strings.Join(list, ", "), t.name, only)
}

func (s *Store) insertInto(t table) string {
	list := make([]string, len(t.columns))
	for i, c := range t.columns {
		if list[i] = fmt.Sprint("$", i+1); c.kind == "JSONB" && !s.postgres {
			list[i] = "jsonb(" + list[i] + ")"
		}
	}
	columns := strings.Join(t.columnNames(), `", "`)
	return fmt.Sprintf(`INSERT INTO "%s" ("%s") VALUES (%s)`, t.name, columns, strings.Join(list, ", "))
}
