// Package filename says which names Linux, macOS and Windows can all give a file, for the
// zips that we write. Its answers do not depend on the system that it runs on.
package filename

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Windows keeps these names for devices, whatever extension follows.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

const maxBytes = 255

// Refused reports whether some system refuses a name that has no separator or forbidden punctuation.
func Refused(name string) bool {
	isNoCharacter := func(r rune) bool { return unicode.Is(unicode.Noncharacter_Code_Point, r) }
	return device.MatchString(name) || len(name) > maxBytes || strings.ContainsFunc(name, isNoCharacter)
}

// Folded is the same for paths that macOS or Windows takes for one: they
// differ in letter case, or in how an accent is encoded.
func Folded(path string) string { return norm.NFD.String(cases.Fold().String(norm.NFD.String(path))) }

// StandInMark is in every stand-in.
const StandInMark = "+"

// StandIn names a file or folder whose own name will not do: aux becomes aux+321f6814.
// It follows from the id alone, so that a run's file is traced to its document. It must never change.
func StandIn(id string) string {
	plain := strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Digit) {
			return r
		}
		return '_'
	}, id)
	sum := sha256.Sum256([]byte(id))
	return fmt.Sprintf("%.40s%s%x", plain, StandInMark, sum[:4])
}
