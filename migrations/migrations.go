// Package migrations holds the database's schema as goose SQL files, written
// once, for PostgreSQL. A released file never changes: add another.
package migrations

import "embed"

// Files are the migrations.
//
//go:embed *.sql
var Files embed.FS
