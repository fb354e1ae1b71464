package runfile

import (
	"fmt"
	"slices"
	"strings"
)

// A column is one field of a table, with a profile of its values.
type column struct {
	heading
	columnProfile
	table    *table
	position int
	// official says that the layout which the team named has its prediction here.
	official bool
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

func (c *column) valueIn(r *row) string {
	if c.position < len(r.cells) {
		return r.cells[c.position]
	}
	return c.table.pastEnd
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
