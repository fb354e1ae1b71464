package scoring

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A sample is the first records that have an id of the split.
type sample []record

func (g *reading) sample(t *grid) sample {
	var records sample
	for r := range t.separator.records(t.text) {
		if len(r.cells) <= MaxColumns && slices.ContainsFunc(r.cells, g.index.knows) {
			if records = append(records, record{line: r.line, cells: slices.Clone(r.cells)}); len(records) == sampledRecords {
				break
			}
		}
	}
	return records
}

func (s sample) widths() (shortest, longest int) {
	shortest = MaxColumns
	for _, r := range s {
		shortest, longest = min(shortest, len(r.cells)), max(longest, len(r.cells))
	}
	return shortest, longest
}

// column is the first after the given one in which at least half of the values pass, or absent.
func (s sample) column(after int, passes func(string) bool) int {
	_, width := s.widths()
	for column := after + 1; column < width; column++ {
		for passed, failed := 0, 0; 2*failed <= len(s); {
			if 2*passed >= len(s) {
				return column
			}
			if passes(s[passed+failed].cell(column)) {
				passed++
			} else {
				failed++
			}
		}
	}
	return absent
}

// findIDColumns finds the columns of ids, offsets and text, and where the records start.
func (g *reading) findIDColumns(t *grid) bool {
	s := g.sample(t)
	t.shortest, _ = s.widths()
	t.sentence, t.pair, t.e1 = s.column(absent, g.index.sentenceIDs.has), s.column(absent, g.index.pairIDs.has), s.column(absent, g.index.mentionIDs.has)
	if t.e2 = s.column(t.e1, g.index.mentionIDs.has); t.e2 == absent {
		t.e1 = absent
	}
	if g.task.Kind == corpus.Entities {
		if t.spans = s.column(absent, isOffsets); t.spans == absent || t.sentence == absent {
			g.add(place{}, "%s asks for mentions, but no column has offsets as START-END, end included; a line should look like %s", g.task.Name, g.exampleLine())
			return false
		}
		for i := range s {
			s[i] = t.fold(s[i])
		}
		t.shortest, _ = s.widths()
	} else if t.pair == absent && t.e1 == absent {
		g.add(place{}, "%s asks about pairs, but the lines have neither a pair id nor two mention ids; a line should look like %s", g.task.Name, g.exampleLine())
		return false
	}
	t.prose = g.findProse(t, s)
	g.findHeader(t)
	return true
}

func (g *reading) isLabel(cell string) bool {
	_, ok := g.words.find(cell)
	return ok
}

func (g *reading) isProse(cell string) bool {
	_, isNumber := parseNumber(cell)
	return !g.isLabel(cell) && !isNumber && !looksLikeID(cell) && !g.index.knows(cell) && !isOffsets(cell)
}

// findProse picks the first column of text after the ids and offsets. The last
// column is never it: that may be a label that the task lacks.
func (g *reading) findProse(t *grid, s sample) int {
	last := max(t.sentence, t.pair, t.e1, t.e2, t.spans)
	switch column := s.column(last, g.isProse); {
	case column != absent && column < t.shortest-1:
		return column
	case t.spans == last && t.shortest == last+3 && s.column(last+1, g.isLabel) != absent:
		return last + 1 // the official layout, with names such as "drug" or "5"
	}
	return absent
}

// findHeader skips the lines above the first that could be a prediction.
func (g *reading) findHeader(t *grid) {
	for r := range t.separator.records(t.text) {
		if r.isEmpty() && !r.unclosed {
			continue
		}
		if t.firstLine = r.line; g.couldPredict(t, r) {
			return
		}
		t.header = slices.Clone(r.cells)
	}
}

// couldPredict accepts faulty predictions too, so that none is ever dropped as a title.
func (g *reading) couldPredict(t *grid, r record) bool {
	key := r.cell(t.key())
	if r.unclosed || g.hasID(t, r) || g.isRemoved(key) || len(r.cells) > 1 && looksLikeID(key) {
		return true
	}
	if _, numbered := parseNumber(key); numbered {
		return false // pandas names its columns 0, 1, 2
	}
	isAnswer := func(cell string) bool {
		w, _ := g.words.find(cell)
		return w.class >= firstType || w.binary
	}
	return g.hasIDToken(strings.Join(r.cells, " ")) ||
		len(key) > len("e1") && strings.ContainsAny(key, "0123456789") && !strings.Contains(key, " ") && t.separator != ' ' && slices.ContainsFunc(r.cells, isAnswer)
}
