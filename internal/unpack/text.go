package unpack

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the file's content without its byte-order mark, and as UTF-8 if that mark said UTF-16.
func (f File) Text() string {
	// This cannot fail: a decoder replaces what it cannot read.
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), f.Content)
	return text
}

// TextReader is Text for a file that is too large to copy.
func (f File) TextReader() io.Reader {
	return transform.NewReader(strings.NewReader(f.Content), unicode.BOMOverride(transform.Nop))
}

// HasBOM reports whether Text differs from the content.
func (f File) HasBOM() bool {
	const longestMark = 4
	start := File{Content: f.Content[:min(len(f.Content), longestMark)]}
	return start.Text() != start.Content
}
