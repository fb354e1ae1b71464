package roster

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/internal/unpack"
)

// ErrTooLarge refuses text past MaxBytes.
var ErrTooLarge = fmt.Errorf("a roster may have at most %d MiB", MaxBytes>>20)

// Parse reads a roster. It refuses a line that might be a person and has no address, since they would be left out.
func Parse(text string) (List, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLarge
	}
	if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "\xd0\xcf\x11\xe0") {
		return nil, errors.New("the roster is a workbook: copy its cells and paste them, or save it as CSV")
	}
	text = unpack.File{Content: text}.Text()
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, errors.New("the roster is not UTF-8: save it as “CSV UTF-8”, or copy its cells and paste them")
	}
	var r reader
	for _, row := range rowsOf(text) {
		if err := r.read(row); err != nil {
			return nil, err
		}
	}
	if len(r.entries) == 0 && strings.TrimSpace(text) != "" {
		return nil, errors.New("the roster has no email address")
	}
	if r.doubt != nil {
		return nil, r.doubt
	}
	return Merge(r.entries)
}

// A row is a line, or several if a quoted cell has line breaks.
type row struct {
	line int
	text string
}

func (r row) refuse(problem error) error {
	return fmt.Errorf("line %d of the roster: %w", r.line, problem)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// opensQuote matches a row that ends inside a quoted cell.
var opensQuote = regexp.MustCompile(`^(?:[^"]*"[^"]*")*(?:[^"]*[,;\t])?"[^"]*$`)

func rowsOf(text string) []row {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)
	lines := strings.Split(lineEnds.Replace(visible), "\n")
	var rows []row
	for start := 0; start < len(lines); {
		end := start + 1
		for open := opensQuote.MatchString(lines[start]); open && end < len(lines); end++ {
			open = strings.Count(lines[end], `"`)%2 == 0
		}
		rows = append(rows, row{start + 1, strings.Join(lines[start:end], " ")})
		start = end
	}
	return rows
}

// A reader takes rows in turn.
type reader struct {
	entries List
	// table is that of the last row of headings, if there was one.
	table *table
	// doubt is about a row at the top that has no address. If headings follow, it was a title.
	doubt error
}

// comment leaves out a row that begins with a number, such as #1001.
var comment = regexp.MustCompile(`^#($|\D)`)

func (r *reader) read(row row) error {
	text := strings.TrimSpace(row.text)
	if comment.MatchString(text) {
		if strings.Contains(text, "@") {
			return row.refuse(errors.New("it begins with # but has an address: delete the # or the whole line"))
		}
		if !namesAddressColumn(text) {
			return nil
		}
	}
	delimiter := delimiterOf(row.text)
	if r.table != nil && strings.ContainsRune(row.text, r.table.delimiter) {
		delimiter = r.table.delimiter
	}
	cells := cellsOf(row.text, delimiter)
	if !strings.Contains(text, "@") {
		return r.readOther(row, cells, delimiter)
	}
	entries, err := r.entriesIn(text, cells)
	if err != nil {
		return row.refuse(err)
	}
	r.entries = append(r.entries, entries...)
	return nil
}

// readOther takes a row that has no address.
func (r *reader) readOther(row row, cells []string, delimiter rune) error {
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	if len(filled) == 0 {
		return nil
	}
	// Further down, a person's row may well say "no email". Headings there must also have one for names.
	next, atTop := newTable(cells, delimiter), len(r.entries) == 0 && !r.table.fits(cells)
	if slices.ContainsFunc(filled, namesAddressColumn) && (atTop || len(filled) == 1 || len(next.names) > 0) {
		r.table = next
		if len(r.entries) == 0 {
			r.doubt = nil
		}
		return nil
	}
	if len(filled) == 1 && IsDomain(filled[0]) {
		const problem = "%.80q has no @; for everyone at that domain, write it with an @ before it"
		return row.refuse(fmt.Errorf(problem, filled[0]))
	}
	const problem = "%.80q has no email address: give it one, or delete the line"
	missing := row.refuse(fmt.Errorf(problem, strings.Join(filled, " ")))
	if r.table != nil || len(r.entries) > 0 {
		return missing
	}
	if r.doubt == nil {
		r.doubt = missing
	}
	return nil
}

// recipient is one of a mail's, with whatever parts it from the one before.
var recipient = regexp.MustCompile(`([^<>]*)<\s*([^<>\s]*@[^<>\s]*)\s*>`)

func (r *reader) entriesIn(text string, cells []string) (List, error) {
	if recipient.MatchString(text) && !r.table.fits(cells) && !strings.Contains(text, "\t") {
		return recipientsIn(text)
	}
	found, rest, err := addressesIn(cells)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 && (hasLetter(strings.Join(rest, "")) || r.table.fits(cells)) {
		const problem = "it has both %s and %s: put each person on a line, and keep one column of addresses"
		return nil, fmt.Errorf(problem, found[0].Address, found[1].Address)
	}
	name := nameIn(rest)
	if r.table.fits(cells) {
		name = r.table.nameIn(rest)
	}
	if r.table.fits(cells) && splitsAddress(cells, rest) {
		return nil, fmt.Errorf("the cell with %s has a space, and more than an address", found[0].Address)
	}
	if strings.HasSuffix(name, ":") {
		return nil, fmt.Errorf("%.80q looks like a note, and not a person: delete the line", text)
	}
	// A spreadsheet's formula gives a bare domain for a person whose user name is missing.
	if strings.HasPrefix(found[0].Address, "@") && strings.Join(rest, "") != "" {
		const problem = "%s would admit a whole domain: if you mean that, put it alone on a line"
		return nil, fmt.Errorf(problem, found[0].Address)
	}
	found[0].Name, err = tidyName(name)
	return found, err
}

// recipientsIn reads a list such as: "Lovelace, Ada" <ada@example.org>; bob@example.org; Cy <cy@example.org>
func recipientsIn(text string) (List, error) {
	var entries List
	for _, match := range recipient.FindAllStringSubmatch(text, -1) {
		bare, name, err := addressesIn([]string{match[1]})
		if err != nil {
			return nil, err
		}
		var entry Entry
		if entry.Address, err = tidyAddress(match[2]); err != nil {
			return nil, err
		}
		if entry.Name, err = tidyName(name[0]); err != nil {
			return nil, err
		}
		if strings.HasPrefix(entry.Address, "@") {
			return nil, fmt.Errorf("%q is not an email address", match[2])
		}
		entries = append(append(entries, bare...), entry)
	}
	last, _, err := addressesIn([]string{recipient.ReplaceAllString(text, "")})
	return append(entries, last...), err
}

var wordWithAt = regexp.MustCompile(`[^\s\pZ,;|<>]*@[^\s\pZ,;|<>]*`)

// addressesIn returns the different addresses in some cells, and what is left of each cell.
func addressesIn(cells []string) (found List, rest []string, err error) {
	for _, cell := range cells {
		for _, word := range wordWithAt.FindAllString(cell, -1) {
			address, err := tidyAddress(word)
			if err != nil {
				return nil, nil, err
			}
			found = append(found, Entry{Address: address})
		}
		rest = append(rest, strings.Trim(wordWithAt.ReplaceAllString(cell, ""), " ,;|<>"))
	}
	found, err = Merge(found)
	return found, rest, err
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
