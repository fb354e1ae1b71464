package roster

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var quoted = regexp.MustCompile(`"[^"]*"`)

// delimiterOf puts the comma last, since a name may have one where something else parts the cells.
func delimiterOf(line string) rune {
	outside := quoted.ReplaceAllString(line, "")
	for _, delimiter := range "\t;|" {
		if strings.ContainsRune(outside, delimiter) {
			return delimiter
		}
	}
	return ','
}

func cellsOf(line string, delimiter rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
	cells, _ := reader.Read() // with lazy quotes it fails only on an empty line, which has no cells
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	return cells
}

var addressHeading = regexp.MustCompile(
	`(?i)(^|\PL)(e-?mail|mail($|\PL|ad)|address|adresse|courriel|correo)|\pL(?-i:Email)`)

// namesAddressColumn reports whether a cell is a heading such as "Email address". A mistyped address is none.
func namesAddressColumn(cell string) bool {
	words := strings.Fields(cell)
	return addressHeading.MatchString(cell) && !slices.ContainsFunc(words, IsDomain) && !slices.Contains(words, "at")
}

// The headings of the columns with names, in letters alone.
var (
	wholeNames = []string{"name", "fullname", "displayname", "student", "studentname", "nom", "naam"}
	givenNames = []string{"firstname", "givenname", "first", "forename", "vorname", "prénom", "nombre", "voornaam"}
	lastNames  = []string{"lastname", "familyname", "last", "surname", "nachname", "apellidos", "achternaam"}
)

// A table is what a row of headings says of the rows below it.
type table struct {
	delimiter rune
	columns   int
	// names are the places of the columns that make a person's name, in its order.
	names []int
}

func newTable(headings []string, delimiter rune) *table {
	placeOf := func(known []string) int {
		isKnown := func(heading string) bool { return slices.Contains(known, lettersOf(heading)) }
		return slices.IndexFunc(headings, isKnown)
	}
	given, last, whole := placeOf(givenNames), placeOf(lastNames), placeOf(wholeNames)
	if last < 0 {
		last = whole // beside a given name, "Name" is the family's
	}
	if given < 0 && whole >= 0 {
		last = whole
	}
	names := slices.DeleteFunc([]int{given, last}, func(place int) bool { return place < 0 })
	return &table{delimiter: delimiter, columns: len(headings), names: names}
}

func lettersOf(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// fits reports whether a row is one of a table, which may be nil, of several columns.
func (t *table) fits(cells []string) bool { return t != nil && t.columns > 1 && len(cells) > 1 }

// splitsAddress reports whether a row's address has words before it in its cell, which are not a name before "<".
func splitsAddress(cells, rest []string) bool {
	for i, cell := range cells {
		if strings.Contains(cell, "@") && !strings.Contains(cell, "<") && hasLetter(rest[i]) {
			return true
		}
	}
	return false
}

func (t *table) nameIn(cells []string) string {
	var parts []string
	for _, place := range t.names {
		if place < len(cells) {
			parts = append(parts, cells[place])
		}
	}
	return strings.Join(parts, " ")
}

// nameIn is for a row whose headings tell nothing: it takes the first two cells that could be part of a name.
func nameIn(cells []string) string {
	var parts []string
	for _, cell := range cells {
		if len(parts) < 2 && hasLetter(cell) && !strings.ContainsFunc(cell, unicode.IsDigit) {
			parts = append(parts, cell)
		}
	}
	return strings.Join(parts, " ")
}
