package plaintext

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const softHyphen = "\u00ad"

// tidy leaves one kind of line break, of space and of hyphen, spells out ligatures, and drops
// what cannot be seen. Tabs stay to show a table's rows, and soft hyphens to show a broken word.
func tidy(given string) text {
	var tidied builder
	origin := 0
	for i, r := range given {
		if !strings.HasPrefix(given[i:], "\r\n") {
			tidied.addFor(origin, plainForm(r))
		}
		origin++
	}
	return tidied.text()
}

func plainForm(r rune) string {
	switch r {
	case '\n', '\r', '\v', '\u0085', '\u2028':
		return "\n"
	case '\u2029': // the paragraph separator
		return "\n\n"
	case '\t', '\u00ad':
		return string(r)
	case '\u2010', '\u2011':
		return "-"
	case 'ﬀ', 'ﬁ', 'ﬂ', 'ﬃ', 'ﬄ', 'ﬅ', 'ﬆ':
		return norm.NFKC.String(string(r))
	}
	switch {
	case unicode.IsSpace(r):
		return " "
	case invisible(r):
		return ""
	}
	return string(r)
}

func invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}
