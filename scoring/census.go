package scoring

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A column is a census of the values at one position. A sample will not do:
// the first lines may all be negative.
type column struct {
	position int
	heading  string
	// Each value that is not empty is one of these five.
	yes, no, named, numbers, texts int
	// missing counts those of named that stand for an empty cell.
	missing int
	// decimals counts those of yes and no that are written as 1.0 or 0.0.
	decimals int
	// small counts the numbers that could number the classes.
	small int
	// spaced counts the texts of several words.
	spaced int
	// meaning is a hash of the labels, equal for columns that agree on every line.
	meaning uint64
	// unordered is set unless the values are rising numbers, like a pandas index.
	unordered bool
	previous  float64
	// last is the latest value, with its meaning. Most lines repeat it.
	last  string
	word  word
	known bool
}

func (c *column) count(g *reading, value string, line int) {
	if value != c.last {
		c.last = value
		c.word, c.known = g.words.find(value)
	}
	w, known := c.word, c.known
	if w.class != none {
		c.meaning = (c.meaning ^ uint64(line)<<16 ^ uint64(w.class)) * 1099511628211
	}
	if !c.unordered {
		n, ok := parseNumber(value)
		c.unordered, c.previous = !ok || n <= c.previous, n
	}
	switch {
	case value == "":
	case w.binary:
		if w.yes {
			c.yes++
		} else {
			c.no++
		}
		if len(value) > 1 && strings.ContainsAny(value, ".,") {
			c.decimals++
		}
	case known:
		if c.named++; w.missing {
			c.missing++
		}
	default:
		if n, ok := parseNumber(value); !ok {
			c.texts++
			c.spaced += min(1, strings.Count(value, " "))
		} else if c.numbers++; n == float64(int(n)) && int(n) <= classCount(g.task) {
			c.small++
		}
	}
}

// isNames says that the column holds labels by name, some of them perhaps mistyped.
func (c *column) isNames() bool {
	return c.named > 0 && c.named+c.yes+c.no >= c.texts+c.numbers && !c.isFlags()
}

// isFlags says that the column holds 0 and 1. A rare other value is a mistake to
// be reported, and many make it a confidence or a class number.
func (c *column) isFlags() bool {
	flags, others := c.yes+c.no, c.numbers+c.texts
	return c.named == c.missing && flags > others && (others == 0 || c.decimals == 0 && others <= max(1, flags/50))
}

func (c *column) headed(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(c.heading, word) })
}

func (c *column) isIndex() bool      { return c.position == 0 && !c.unordered }
func (c *column) isConfidence() bool { return c.headed("conf", "prob", "score") }

// isBeside says that the column, though it holds only 0 and 1, gives way to any other that does.
func (c *column) isBeside() bool {
	return c.isIndex() || c.isConfidence() || c.no == 0 && c.decimals > 0
}

// isSettled ends the census once a file has shown itself to be in an official
// layout, which saves a third of the reading. An odd value further on is then
// a problem of its line.
func (g *reading) isSettled(t *grid, columns []*column) bool {
	if len(columns) == 0 || columns[0].position != t.e2+1 || t.e2 == absent || columns[0].yes == 0 || columns[0].no == 0 || !columns[0].isFlags() {
		return false
	}
	return len(columns) == 1 && g.task.Kind == corpus.Detection || len(columns) == 2 && columns[1].isNames()
}

// census covers every column that is not one of ids, offsets or text. Some may
// first occur late, as the types do when negative lines leave them out.
func (g *reading) census(t *grid) []*column {
	var columns []*column
	width, counted := 0, 0
	for r := range t.records() {
		if len(r.cells) > MaxColumns || !g.isPrediction(t, r) {
			continue
		}
		for ; width < len(r.cells); width++ {
			if !slices.Contains([]int{t.sentence, t.pair, t.e1, t.e2, t.spans, t.prose}, width) {
				columns = append(columns, &column{position: width, heading: strings.ToLower(record{cells: t.header}.cell(width)), previous: -1})
			}
		}
		for _, c := range columns {
			if c.position >= len(r.cells) {
				break
			}
			c.count(g, r.cells[c.position], r.line)
		}
		if counted++; counted%sampledRecords == 0 && g.isSettled(t, columns) {
			break
		}
	}
	return columns
}
