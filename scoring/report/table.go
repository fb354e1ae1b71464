package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ddiboard/ddiboard/scoring"
)

// A Table is written as CSV, Markdown or LaTeX. All its text stays text in each.
type Table struct {
	// Name is the stem of its files, and its label in LaTeX.
	Name    string
	Caption string
	Columns []string
	// Rows have a cell for each column.
	Rows [][]Cell
	// groupedBy names a column whose value LaTeX and Markdown give once for consecutive rows that share it.
	groupedBy string
	// scoredOn, if set, fills a last column of the CSV, which has no caption to say it.
	scoredOn string
	// labelPrefix keeps its label apart from that of another task's table.
	labelPrefix string
}

// A Cell is text or a number. The zero Cell is blank.
type Cell struct {
	// shown is for a reader, and exact for a spreadsheet.
	shown, exact string
	number       bool
}

// Text is a cell of anyone's words.
func Text(words string) Cell {
	return Cell{shown: oneLine(words), exact: scoring.SpreadsheetText(words)}
}

// excerpt is Text that is cut short, except in CSV: a row cannot break over pages.
func excerpt(words string, most float64) Cell {
	c, width := Text(words), 0.0
	for i, r := range c.shown {
		width += printedWidth(string(r))
		if width > most {
			c.shown = strings.TrimSpace(c.shown[:i]) + "..."
			break
		}
	}
	return c
}

// Count is a cell of a whole number.
func Count(n int) Cell {
	digits := strconv.Itoa(n)
	return Cell{digits, digits, true}
}

// Rank is a cell of a rank. That of an unranked run, 0, is blank.
func Rank(n int) Cell {
	if n == 0 {
		return Cell{number: true}
	}
	return Count(n)
}

// Measure is a cell of a figure such as F1: four places in print, unrounded in CSV.
func Measure(v float64) Cell { return rounded(v, 4) }

func rounded(v float64, places int) Cell {
	return Cell{strconv.FormatFloat(v, 'f', places, 64), strconv.FormatFloat(v, 'f', -1, 64), true}
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// drop removes the columns of these names.
func (t *Table) drop(names ...string) {
	for _, name := range names {
		c := slices.Index(t.Columns, name)
		t.Columns = slices.Delete(t.Columns, c, c+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, c, c+1)
		}
	}
}

// dropBlank removes those of the named columns that no row fills.
func (t *Table) dropBlank(names ...string) {
	for _, name := range names {
		c := slices.Index(t.Columns, name)
		if !slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[c].shown != "" }) {
			t.drop(name)
		}
	}
}

// WriteCSV writes the columns' names and the rows, in UTF-8. It begins with a
// byte-order mark, without which Excel garbles every name that is not ASCII.
func (t *Table) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	var records [][]string
	for _, row := range t.withHeader() {
		records = append(records, each(row, func(c Cell) string { return c.exact }))
	}
	if t.scoredOn != "" {
		records[0] = append(records[0], "Scored on")
		for i := 1; i < len(records); i++ {
			records[i] = append(records[i], t.scoredOn)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (t *Table) withHeader() [][]Cell {
	return append([][]Cell{each(t.Columns, Text)}, t.Rows...)
}

// printed returns the header and the rows as LaTeX and Markdown show them, and which rows start a new group.
func (t *Table) printed() (rows [][]Cell, starts map[int]bool) {
	rows, starts = t.withHeader(), map[int]bool{}
	c := slices.Index(t.Columns, t.groupedBy)
	for i := 1; c >= 0 && i < len(t.Rows); i++ {
		if t.Rows[i][c] != t.Rows[i-1][c] {
			starts[i+1] = true
			continue
		}
		rows[i+1] = slices.Clone(t.Rows[i])
		rows[i+1][c] = Cell{}
	}
	if len(starts) == len(t.Rows)-1 {
		// Groups of one row are no groups.
		return rows, nil
	}
	return rows, starts
}

// numeric reports whether a column holds numbers, which are set to the right.
func (t *Table) numeric(column int) bool {
	for _, row := range t.Rows {
		if row[column].number {
			return true
		}
	}
	return false
}

// oneLine has single spaces, no control characters, and accents joined to their letters.
func oneLine(words string) string {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	fields := strings.FieldsFunc(strings.ToValidUTF8(words, "\ufffd"), isBlank)
	return norm.NFC.String(strings.Join(fields, " "))
}

func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = convert(v)
	}
	return converted
}
