package runfile

import (
	"regexp"
	"strings"
)

var fence = regexp.MustCompile("^\\s*(```+|~~~+) ?[\\w.-]*\\s*$")

// stripFence takes a run out of a Markdown fence. It blanks the prose around it, so
// that lines keep their numbers, but never a line with an id: that may be a prediction.
func (f *parsing) stripFence(text string) string {
	// A fence opens near the top, under a few lines of prose.
	top := text[:min(len(text), 1<<16)]
	if !strings.Contains(top, "```") && !strings.Contains(top, "~~~") {
		return text
	}
	fenced, inside := false, false
	read := 0
	for line := range strings.Lines(text) {
		read += len(line)
		switch {
		case fence.MatchString(line):
			fenced, inside = true, !inside
			f.write("\n")
		case inside || fenced && f.namesID(line):
			f.write(line)
		case !fenced && (f.namesID(line) || read > len(top)):
			f.written()
			return text // the run has begun, so any fence is in one of its fields
		default:
			f.write("\n")
		}
	}
	kept := f.written()
	if !fenced {
		return text
	}
	return kept
}
