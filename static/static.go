// Package static holds the pages' styles, script and icon. Pages load nothing else, and nothing from another host.
package static

import "embed"

// FS holds the files.
//
//go:embed *.css *.js *.svg
var FS embed.FS
