package format

import (
	"iter"
	"strings"
)

// Lines yields the lines that are not blank, with their numbers and without their ends.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if strings.TrimSpace(line) == "" {
				continue
			}
			if !yield(number, strings.TrimRight(strings.TrimSuffix(line, "\n"), "\r")) {
				return
			}
		}
	}
}
