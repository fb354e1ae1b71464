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

// Documents is the version that has no file. SQL cannot unpack a gold, so server/store/migration012.go does it.
const Documents = 12

// Latest is the version of the schema that all the migrations make.
func Latest() int64 {
	files, _ := Files.ReadDir(".") // an embedded folder cannot fail
	return int64(len(files)) + 1 // for Documents
}
