package runfile

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus/format"
)

// A separator parts the fields of a line. A space stands for any run of spaces and tabs.
type separator byte

// separators are in the order in which a tie between them is settled.
const separators = "\t|,; "

func (s separator) String() string {
	return [...]string{"tabs", "pipes", "commas", "semicolons", "spaces"}[strings.IndexByte(separators, byte(s))]
}

// isCSV says that a quoted field may span lines.
func (s separator) isCSV() bool { return s == ',' || s == ';' }

func (s separator) index(text string) int {
	if s == ' ' {
		return strings.IndexAny(text, " \t")
	}
	return strings.IndexByte(text, byte(s))
}

// split appends the fields of one line to cells, and stops past MaxColumns. A
// quote is ordinary text unless it encloses a whole field, which is why
// encoding/csv will not do: there one stray quote swallows the lines after it.
func (s separator) split(cells []string, line string) []string {
	for len(cells) <= MaxColumns {
		if s == ' ' {
			line = strings.TrimSpace(line)
		}
		closing := 0
		if line != "" && (line[0] == '"' || line[0] == ' ') {
			closing = s.closingQuote(line)
		}
		end := s.index(line[closing:])
		field := line
		if end >= 0 {
			field, line = line[:closing+end], line[closing+end+1:]
		}
		field = trimField(field)
		if closing > 0 {
			field = trimField(strings.ReplaceAll(field[1:len(field)-1], `""`, `"`))
		}
		cells = append(cells, field)
		if end < 0 {
			break
		}
	}
	return cells
}

// closingQuote is where the quotes around the line's first field end, or 0 if it has none.
func (s separator) closingQuote(line string) int {
	if s == ' ' && strings.HasPrefix(line, `" `) {
		return 0 // a token that is a quote
	}
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), `"`)
	for ok {
		_, rest, ok = strings.Cut(rest, `"`)
		if !ok {
			break
		}
		if after := strings.TrimLeft(rest, " "); after == "" || s.index(after[:1]) == 0 || s.index(rest[:1]) == 0 {
			return len(line) - len(rest)
		}
		rest, ok = strings.CutPrefix(rest, `"`)
	}
	return 0
}

// trimField strips spaces, the byte-order marks of files that were joined, and Python's quotes.
func trimField(field string) string {
	if field == "" {
		return ""
	}
	first, last := field[0], field[len(field)-1]
	if first > '\'' && first < utf8.RuneSelf && last > ' ' && last < utf8.RuneSelf {
		return field // nearly every field, at a fraction of the cost
	}
	field = strings.TrimSpace(strings.TrimPrefix(field, byteOrderMark))
	if n := len(field); n > 2 && field[0] == '\'' && field[n-1] == '\'' {
		return field[1 : n-1]
	}
	return field
}

// A record is a line, or in CSV the lines that quotes hold together. Its cells
// are overwritten by the next record.
type record struct {
	line  int
	cells []string
	// unclosed says that the record's quotes do not match, and its cells are a guess.
	unclosed bool
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (s separator) records(text string) iter.Seq[record] {
	if s.isCSV() {
		return s.csvRecords(text)
	}
	return func(yield func(record) bool) {
		var cells []string
		for number, line := range format.Lines(text) {
			cells = s.splitUnwrapped(cells[:0], line)
			if !yield(record{line: number, cells: cells}) {
				return
			}
		}
	}
}

// splitUnwrapped also reads a line that a spreadsheet took for one cell, and put in quotes.
func (s separator) splitUnwrapped(cells []string, line string) []string {
	cells = s.split(cells, line)
	if len(cells) == 1 {
		return s.split(cells[:0], cells[0])
	}
	return cells
}

func (s separator) csvRecords(text string) iter.Seq[record] {
	return func(yield func(record) bool) {
		// The limit is renewed for each record, with room for what csv reads ahead.
		const allowance = MaxLineLength + 8192
		source := &io.LimitedReader{R: strings.NewReader(text)}
		reader := csv.NewReader(source)
		reader.Comma = rune(s)
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = true
		reader.ReuseRecord = true
		for {
			source.N = allowance
			start := reader.InputOffset()
			cells, err := reader.Read()
			next := record{cells: cells, unclosed: source.N == 0}
			var broken *csv.ParseError
			switch {
			case errors.As(err, &broken):
				line, _, _ := strings.Cut(strings.TrimLeft(text[start:], "\r\n"), "\n")
				next.line, next.cells = broken.StartLine, s.split(nil, strings.TrimRight(line, "\r"))
				// A quote that went wrong within its line has swallowed nothing, and is text.
				next.unclosed = next.unclosed || broken.Line != broken.StartLine
			case err != nil:
				return
			case len(cells) == 1:
				next.line, _ = reader.FieldPos(0)
				next.cells = s.split(nil, cells[0])
			default:
				next.line, _ = reader.FieldPos(0)
				for i := range cells {
					cells[i] = trimField(cells[i])
				}
			}
			if !yield(next) || source.N == 0 {
				return
			}
		}
	}
}
