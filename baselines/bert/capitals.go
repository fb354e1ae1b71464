package bert

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The kinds of token in an entities task say how its word is written. An uncased encoder cannot
// see that, and it is often all that tells a brand or a gene from a common name.
const (
	noCapital    = iota // aspirin, 12
	firstCapital        // Tylenol, A
	allCapitals         // MAOI, CYP3A4
	someCapitals        // NSAIDs, mRNA
	capitalKinds
)

func capitalsOf(word string) int32 {
	_, first := utf8.DecodeRuneInString(word)
	switch {
	case !strings.ContainsFunc(word, unicode.IsUpper):
		return noCapital
	case !strings.ContainsFunc(word[first:], unicode.IsUpper):
		return firstCapital
	case !strings.ContainsFunc(word, unicode.IsLower):
		return allCapitals
	}
	return someCapitals
}
