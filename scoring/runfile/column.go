package runfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// sampledRows settle which columns hold ids, offsets and text. They will not do
// for labels: the first lines may all be negative.
const sampledRows = 64

// A column is one field of a table, with a profile of its values.
type column struct {
	heading
	table    *table
	position int
	// chosen says that the layout which the team named has its prediction here.
	chosen bool

	// Of the sampled values, ids counts those of each kind, and offsets those such as 12-19.
	sampled, offsets int
	ids              [idKinds]int

	// Each value that is not empty is one of these five.
	yes, no, named, numbers, texts int
	// Of named, missing counts those that stand for an empty cell, positive those that are a type, and tags those of tokens.
	missing, positive, tags int
	// decimals counts those of yes and no that are written as 1.0 or 0.0.
	decimals int
	// Of numbers, whole counts those with no fraction, and small those that could number the classes.
	whole, small int
	// Of texts, phrases counts those of several words, and resembling those that dress up a label.
	phrases, resembling int

	// unordered is set unless the values are rising numbers, like a pandas index.
	unordered bool
	previous  float64
	varies    bool
	// last is the latest value, with its meaning. Most lines repeat it.
	last string
	word word
}

func (c *column) String() string {
	if _, isPosition := parseNumber(c.name); isPosition && c.table.keyed {
		return "item " + c.name
	}
	if c.table.keyed && strings.HasPrefix(c.name, "<") {
		return "the element " + c.name
	}
	if c.name == "" || !c.table.keyed && madeUpName.MatchString(c.name) {
		return fmt.Sprintf("column %d", c.position+1)
	}
	return fmt.Sprintf("%s %s", c.table.noun, Quoted(strings.TrimSpace(c.name)))
}

func (c *column) in(r *row) string {
	if c.position < len(r.cells) {
		return r.cells[c.position]
	}
	return c.table.lacking
}

// profile counts what each column holds, and returns how many records it took to tell.
func (f *parsing) profile(t *table) (rows int) {
	cells := 0
	for r := range t.rows {
		if r.problem != nil || r.sentence != nil {
			continue
		}
		if cells += len(r.cells); cells > MaxFields {
			f.refuseFields()
			return 0
		}
		// Some columns first occur late, as the types do when negative lines leave them out.
		for len(t.columns) < len(r.cells) {
			t.addColumn("")
		}
		f.profileRow(t, r)
		if rows++; rows%sampledRows == 0 && f.isSettled(t) {
			break
		}
	}
	return rows
}

func (f *parsing) profileRow(t *table, r row) {
	checked, ofSplit := false, false
	for position, value := range r.cells {
		c := t.columns[position]
		if value == absent || c.isPlainlyNoAnswer() {
			continue
		}
		// Lines on ids that a correction removed say nothing of where the ids are.
		if c.sampled < sampledRows && !checked {
			checked, ofSplit = true, r.nested || slices.ContainsFunc(r.cells, f.isAnchor)
		}
		if c.sampled < sampledRows && ofSplit {
			f.sample(c, value)
		}
		f.count(c, value)
	}
}

func (f *parsing) sample(c *column, value string) {
	for kind, found := range c.ids {
		// Half of the sample settles it either way, and looking up what is no id is slow.
		isOpen := 2*(c.sampled-found) <= sampledRows
		if 2*found >= sampledRows || isOpen && f.to.Has(IDKind(kind), value) {
			c.ids[kind]++
		}
	}
	c.sampled++
	if f.wantsMentions() && isOffsets(value) {
		c.offsets++
	}
}

// wordIn returns the meaning of a value in a column, which may be nil.
func (f *parsing) wordIn(c *column, value string) word {
	if c == nil || value == "" {
		return f.words.find(value)
	}
	if value != c.last {
		c.last, c.word = value, f.words.find(value)
	}
	return c.word
}

func (f *parsing) count(c *column, value string) {
	c.varies = c.varies || c.last != "" && value != "" && value != c.last
	if !c.unordered {
		n, ok := parseNumber(value)
		c.unordered, c.previous = !ok || n <= c.previous, n
	}
	switch w := f.wordIn(c, value); {
	case value == "":
	case w.binary:
		c.yes += count(w.yes)
		c.no += count(!w.yes)
		c.decimals += count(len(value) > 1 && strings.ContainsAny(value, ".,"))
	case w.known:
		c.named++
		c.missing += count(w.missing)
		c.positive += count(w.label != corpus.None)
		c.tags += count(w.tag != NoTag)
	default:
		f.countOther(c, value)
	}
}

func (f *parsing) countOther(c *column, value string) {
	n, isNumber := parseNumber(value)
	if !isNumber {
		c.texts++
		c.phrases += count(strings.Contains(value, " "))
		c.resembling += count(value == uncalculated || f.words.resembles(value))
		return
	}
	const fewestClasses = 5
	isWhole := n == float64(int(n))
	c.numbers++
	c.whole += count(isWhole)
	c.small += count(isWhole && int(n) <= max(len(f.task.Types)+2, fewestClasses))
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// isPlainlyNoAnswer saves looking up every id, sentence and confidence as a label.
func (c *column) isPlainlyNoAnswer() bool {
	others := c.texts + c.numbers - c.small
	return c.sampled == sampledRows && others >= sampledRows && others > 4*(c.yes+c.no+c.named+c.small)
}

// isSettled ends the profile once a file has shown that it has only its answer
// beside the ids. An odd value further on is then a problem of its line.
func (f *parsing) isSettled(t *table) bool {
	if t.keyed {
		return false
	}
	open := where(t.columns, func(c *column) bool { return !c.isPlainlyNoAnswer() })
	isFlag := func(c *column) bool { return c.holdsFlags() && c.yes > 0 && c.no > 0 }
	switch len(open) {
	case 1:
		return open[0].holdsLabels() || isFlag(open[0]) && f.task.Kind == corpus.Detection
	case 2:
		return isFlag(open[0]) && open[1].holdsLabels()
	}
	return false
}

func where(columns []*column, passes func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !passes(c) })
}

// preferring returns the columns that pass, or all if none does.
func preferring(columns []*column, passes func(*column) bool) []*column {
	if slices.ContainsFunc(columns, passes) {
		return where(columns, passes)
	}
	return columns
}

// holdsLabels says that the column holds labels by name, some of them perhaps mistyped.
func (c *column) holdsLabels() bool {
	return c.named > c.missing && c.named+c.yes+c.no >= c.texts+c.numbers
}

func (c *column) holdsTags() bool { return c.holdsLabels() && 2*c.tags > c.named }

// holdsFlags says that the column holds 0 and 1. A rare other value is a mistake to
// be reported, and many make it a confidence or a class number.
func (c *column) holdsFlags() bool {
	flags, others := c.yes+c.no, c.numbers+c.texts
	return c.named == c.missing && flags > others && (others == 0 || c.decimals == 0 && others <= max(1, flags/50))
}

func (c *column) holdsClassNumbers() bool {
	return c.small > 0 && c.small == c.numbers && c.texts == 0 && !c.isIndex()
}

func (c *column) holdsWholeNumbers() bool { return c.whole > c.numbers-c.whole+c.texts }
func (c *column) holdsOffsets() bool      { return c.offsets > 0 && 2*c.offsets >= c.sampled }
func (c *column) isEmpty() bool           { return c.yes+c.no+c.named-c.missing+c.numbers+c.texts == 0 }
func (c *column) isIndex() bool           { return c.position == 0 && !c.unordered && !c.namesAnswer() }
func (c *column) isPredicted() bool       { return c.role == predicted }
