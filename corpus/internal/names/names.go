// Package names makes the names of files and the ids of documents, for the packages
// that read and write corpora. It knows nothing of what a file holds.
package names

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/internal/hashkey"
)

// Stem is a file's name without folder or extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// ToID makes of any name an id that a run file can carry.
func ToID(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// Unique counts the claims on each name, in any letter case.
type Unique map[hashkey.Key]int

// Claim returns the name, with a number after it if it is taken.
func (u Unique) Claim(name string) string {
	key := hashkey.Of(strings.ToLower(name))
	u[key]++
	if u[key] == 1 {
		return name
	}
	return u.Claim(fmt.Sprintf("%s_%d", name, u[key]))
}

// IsLitter reports whether a corpus leaves out this file or folder, as a system or an editor put it there.
// Stored digests of sources rest on it, so it must never change: any further litter goes in package unpack.
func IsLitter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		hidden := strings.HasPrefix(part, ".") && part != "." && part != ".."
		if hidden || part == "__MACOSX" || strings.HasSuffix(part, "~") || strings.HasSuffix(part, ".bak") {
			return true
		}
	}
	return false
}
