package scoring

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// countIDs counts the cells that are ids of the split.
func (r *Reader) countIDs(cells []string) int {
	n := 0
	for _, cell := range cells {
		if r.index.knows(cell) {
			n++
		}
	}
	return n
}

// findSeparator picks the separator that brings out the most ids of the split.
// An id alone on its line, as a negative pair may be, speaks for none of them.
func (r *Reader) findSeparator(text string) (s separator, ok bool) {
	var found [len(separators)]int
	var cells []string
	searched, sampled := 0, 0
	for _, line := range numberedLines(text) {
		before := found
		for i := range found {
			if s := separator(separators[i]); s.index(line) >= 0 || i == 0 {
				cells = s.splitUnwrapped(cells[:0], line)
				ids := r.countIDs(cells)
				if ok = ok || ids > 0; len(cells) > 1 {
					found[i] += ids
				}
			}
		}
		if searched++; found != before {
			sampled++
		}
		if searched == searchedLines || sampled == sampledLines {
			break
		}
	}
	return separator(separators[slices.Index(found[:], slices.Max(found[:]))]), ok
}

// namesAnID reports whether a text, in any layout, refers to the split.
func (r *Reader) namesAnID(text string) bool {
	_, ok := r.findSeparator(text)
	return ok || r.hasIDToken(text[:min(len(text), MaxLineLength)])
}

func (r *Reader) hasIDToken(text string) bool {
	for token := range tokens(text) {
		if r.index.knows(token) {
			return true
		}
	}
	return false
}

// explainLines says what is wrong with a file that has no id of the split in any field.
func (g *reading) explainLines(text string) {
	started, others := false, 0
	for number, line := range numberedLines(text) {
		id := ""
		for token := range tokens(line) {
			if looksLikeID(token) || g.isRemoved(token) {
				id = token
				break
			}
		}
		switch {
		case id != "" && !g.index.knows(id):
			started = true
			g.unknown(place{line: number}, "id", id)
		case id != "" || started:
			g.add(place{line: number}, "%s is not a prediction; a line should look like %s", quoted(line), g.exampleLine())
		default:
			others++
		}
	}
	switch {
	case started || g.failed():
	case g.task.Kind == corpus.Entities && strings.HasPrefix(text, "T1\t"):
		g.add(place{}, "a brat file is known by its name; send a zip of the .ann files, each named as its document")
	case others > 1 || g.isLabel(strings.TrimSpace(text)):
		g.add(place{}, "no line has an id of the %s split, and labels alone are ambiguous; add the ids, as in %s", g.blind.Name(), g.exampleLine())
	}
}
