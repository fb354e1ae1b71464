// Package english writes the counts in sentences for people, as in "5,716 pairs".
// It is not for ids, line numbers, or anything that a program reads.
package english

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var printer = message.NewPrinter(language.English)

// Sprintf is fmt.Sprintf, with a comma between the thousands of each number.
func Sprintf(format string, values ...any) string { return printer.Sprintf(format, values...) }
