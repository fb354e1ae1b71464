// Package pinned holds tests of what users see of ddiboard: its scores, answers, downloads and
// baselines, and what it makes of the files that the first version stored.
//
// They use only the command and HTTP, so they stay as they are when the inside is rebuilt.
// After a change that users are meant to see, renew testdata/expected and read its diff:
//
//	go test ./pinned -update
//
// That never touches testdata/released.
package pinned
