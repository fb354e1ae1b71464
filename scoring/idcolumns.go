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
func (r *Reader) findSeparator(text string) (separator, bool) {
	var found [len(separators)]int
	var cells []string
	searched, sampled := 0, 0
	for _, line := range numberedLines(text) {
		before := found
		for i := range found {
			if s := separator(separators[i]); s.index(line) >= 0 || i == 0 {
				cells = s.splitUnwrapped(cells[:0], line)
				found[i] += r.countIDs(cells)
			}
		}
		if searched++; found != before {
			sampled++
		}
		if searched == searchedLines || sampled == sampledLines {
			break
		}
	}
	return separator(separators[slices.Index(found[:], slices.Max(found[:]))]), sampled > 0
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
	case started || g.failed() || others < 2:
	case g.task.Kind == corpus.Entities && strings.HasPrefix(text, "T") && strings.Contains(text, "\t"):
		g.add(place{}, "a brat file is known by its name; send a zip of the .ann files, each named as its document")
	default:
		g.add(place{}, "no line has an id of the %s split, and labels alone are ambiguous; add the ids, as in %s", g.blind.Name(), g.exampleLine())
	}
}

// findIDColumns finds the columns of ids, offsets and text, and where the records start.
func (g *reading) findIDColumns(t *grid) bool {
	var sample []record
	for r := range t.separator.records(t.text) {
		if len(r.cells) <= MaxColumns && g.countIDs(r.cells) > 0 {
			if sample = append(sample, record{line: r.line, cells: slices.Clone(r.cells)}); len(sample) == sampledRecords {
				break
			}
		}
	}
	var shortest record
	for i, r := range sample {
		if t.width = max(t.width, len(r.cells)); i == 0 || len(r.cells) < len(shortest.cells) {
			shortest = r
		}
	}
	// columns lists those in which at least half of the sample passes, and ends in absent.
	columns := func(passes func(string) bool) []int {
		var found []int
		for column := range t.width {
			n := 0
			for _, r := range sample {
				if passes(r.cell(column)) {
					n++
				}
			}
			if 2*n >= len(sample) {
				found = append(found, column)
			}
		}
		return append(found, absent, absent)
	}
	mentions := columns(g.index.mentionIDs.has)
	t.sentence, t.pair, t.e1, t.e2, t.spans = columns(g.index.sentenceIDs.has)[0], columns(g.index.pairIDs.has)[0], mentions[0], mentions[1], absent
	if t.e2 == absent {
		t.e1 = absent
	}
	at := place{line: shortest.line}
	if g.task.Kind == corpus.Entities {
		if t.spans = columns(isOffsets)[0]; t.spans == absent || t.sentence == absent {
			g.add(at, "%s asks for mentions, but no column has offsets as START-END, end included; a line should look like %s", g.task.Name, g.exampleLine())
			return false
		}
	} else if t.pair == absent && t.e1 == absent {
		g.add(at, "%s asks about pairs, but the lines have neither a pair id nor two mention ids; a line should look like %s", g.task.Name, g.exampleLine())
		return false
	}
	t.shortest, t.prose = len(shortest.cells), g.findProse(t, columns(g.isProse))
	g.findHeader(t)
	return true
}

func (g *reading) isProse(cell string) bool {
	_, isLabel := g.words.find(cell)
	_, isNumber := parseNumber(cell)
	return !isLabel && !isNumber && !looksLikeID(cell) && !g.index.knows(cell) && !isOffsets(cell)
}

// findProse picks, of the columns of text, the first after the ids and offsets.
// The last column is never it: that may be a label that the task lacks.
func (g *reading) findProse(t *grid, candidates []int) int {
	last := max(t.sentence, t.pair, t.e1, t.e2, t.spans)
	if t.spans == last && t.shortest == last+3 && candidates[0] == absent {
		return last + 1 // the official layout, with names such as "drug" or "5"
	}
	for _, column := range candidates {
		if column > last && column < t.shortest-1 {
			return column
		}
	}
	return absent
}

// findHeader skips the lines above the first that could be a prediction, a
// faulty one too, so that no prediction is ever dropped as a title.
func (g *reading) findHeader(t *grid) {
	for r := range t.separator.records(t.text) {
		if r.isEmpty() && !r.unclosed {
			continue
		}
		key := r.cell(t.key())
		_, numbered := parseNumber(key) // pandas names its columns 0, 1, 2
		labelled := key != "" && !numbered && t.separator != ' ' && slices.ContainsFunc(r.cells[t.key()+1:], func(cell string) bool {
			w, _ := g.words.find(cell)
			return w.class >= firstType || w.binary && len(cell) == 1
		}) && strings.ContainsAny(key, "0123456789") && len(key) > 2
		if t.firstLine = r.line; r.unclosed || labelled || len(r.cells) > 1 && looksLikeID(key) || g.isRemoved(key) ||
			!numbered && g.hasIDToken(strings.Join(r.cells, " ")) || g.hasID(t, r) {
			return
		}
		t.header = slices.Clone(r.cells)
	}
}
