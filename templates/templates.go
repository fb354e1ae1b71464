// Package templates holds the HTML of the pages: the layout, a file for each
// page, and the parts that several pages share.
package templates

import "embed"

// FS holds the templates.
//
//go:embed layout.html pages parts
var FS embed.FS
