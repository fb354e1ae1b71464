// Package migrations holds the database's schema as goose SQL files, written
// once, for PostgreSQL, and numbered from 1 without gaps. A released file never
// changes: add another. Backups follow the schema by themselves, as long as a
// serial column is named id and no two tables refer to each other.
package migrations

import "embed"

// Files are the migrations.
//
//go:embed *.sql
var Files embed.FS

// The versions that have no file, since SQL cannot read a gold or the JSON of a task. They are in
// server/store, as migration012.go and so on.
const (
	Documents = 12
	Choices   = 13
	IDs       = 16
)

// Latest is the version of the schema that all the migrations make.
func Latest() int64 {
	files, _ := Files.ReadDir(".") // an embedded folder cannot fail
	return int64(len(files)) + 3   // for Documents, Choices and IDs
}
