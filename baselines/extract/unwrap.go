package extract

import (
	"regexp"
	"strings"
)

// A gap is the white space between two words, and the bullet after it, if any.
var gap = regexp.MustCompile(`\s+(?:[-*•][ \t]+)?`)

// unwrap turns the line breaks within a paragraph into as many spaces. Text from
// a PDF or an email is wrapped anywhere, and a sentence that ended at the break
// in "given with\nNSAIDs" would lose its interaction. Blank lines and bullets stay.
func unwrap(text string) string {
	return gap.ReplaceAllStringFunc(text, func(space string) string {
		if max(strings.Count(space, "\n"), strings.Count(space, "\r")) != 1 || strings.TrimSpace(space) != "" {
			return space
		}
		return strings.Repeat(" ", len(space))
	})
}
