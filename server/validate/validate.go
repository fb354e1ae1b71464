// Package validate tidies and checks text that people type, so that equal text
// compares equal and both databases can store it. It escapes nothing: that is
// for whatever shows the text.
package validate

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Line tidies a one-line field in place, and checks that it has from least to most characters.
func Line(field string, text *string, least, most int) error {
	*text = strings.Join(strings.Fields(*text), " ")
	return Text(field, text, least, most)
}

// Text is Line for a field that keeps its line breaks.
func Text(field string, text *string, least, most int) error {
	*text = strings.TrimSpace(strings.ReplaceAll(*text, "\r\n", "\n"))
	switch length := utf8.RuneCountInString(*text); {
	case length < least:
		return fmt.Errorf("the %s is missing", field)
	case length > most:
		return fmt.Errorf("the %s has %d characters, and may have at most %d", field, length, most)
	case !utf8.ValidString(*text) || strings.ContainsFunc(*text, unprintable):
		return fmt.Errorf("the %s holds a control character or is not UTF-8", field)
	}
	return nil
}

// unprintable includes the marks that reverse the text around a name.
func unprintable(r rune) bool {
	if r == '\n' || r == '\t' {
		return false
	}
	changesDirection := r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
	return unicode.IsControl(r) || changesDirection
}

// Fold maps names that differ only in case, width or invisible characters to one string.
func Fold(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)
	return cases.Fold().String(norm.NFKC.String(visible))
}
