// Package roster reads a course's list of people as lecturers have it: typed, pasted from a mail's
// recipients, or pasted or exported from a spreadsheet. It knows no account and no database.
package roster

import (
	"fmt"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/validate"
)

// The limits on a roster.
const (
	MaxEntries = 5000
	MaxBytes   = 1 << 20
)

// An Entry is a person, or everyone at a domain.
type Entry struct {
	// Address is in lower case. A domain's begins with "@".
	Address string
	// Name may be empty.
	Name string
}

// String gives the entry as Parse reads it back.
func (e Entry) String() string {
	if e.Name == "" {
		return e.Address
	}
	return e.Name + " <" + e.Address + ">"
}

// A List has each address once.
type List []Entry

// String has an entry on each line.
func (l List) String() string {
	lines := make([]string, len(l))
	for i, entry := range l {
		lines[i] = entry.String()
	}
	return strings.Join(lines, "\n")
}

// Merge joins lists in their order. Of two names for one address, the later counts.
func Merge(lists ...List) (List, error) {
	merged := List{}
	places := map[string]int{}
	for _, entry := range slices.Concat(lists...) {
		place, known := places[entry.Address]
		switch {
		case !known:
			places[entry.Address] = len(merged)
			merged = append(merged, entry)
		case entry.Name != "":
			merged[place].Name = entry.Name
		}
	}
	if len(merged) > MaxEntries {
		return nil, fmt.Errorf("the roster has %d entries, and may have at most %d", len(merged), MaxEntries)
	}
	return merged, nil
}

var domainPattern = regexp.MustCompile(`^[\pL\pN][\pL\pN-]*(\.[\pL\pN][\pL\pN-]*)*\.\pL[\pL\pN-]+$`)

// IsDomain reports whether a word is a domain's name, without an "@".
func IsDomain(word string) bool { return domainPattern.MatchString(word) }

// tidyAddress takes off what programs and people put around an address.
func tidyAddress(word string) (string, error) {
	address := strings.ToLower(strings.Trim(word, `"'“”‘’()[].`))
	address = strings.TrimPrefix(address, "mailto:")
	address = strings.ReplaceAll(address, "’", "'") // as a word processor writes O'Brien
	local, domain, _ := strings.Cut(address, "@")
	if (local == "" || local == "*") && IsDomain(domain) && len(domain) <= 253 {
		return "@" + domain, nil
	}
	parsed, err := mail.ParseAddress(address)
	if err != nil || parsed.Address != address || !IsDomain(domain) || len(address) > 254 {
		return "", fmt.Errorf("%.80q is not an email address", word)
	}
	return address, nil
}

// nameLitter would keep Entry.String from being read back.
var nameLitter = strings.NewReplacer(`"`, "", "<", " ", ">", " ")

func tidyName(name string) (string, error) {
	name = strings.Trim(nameLitter.Replace(name), " \t,;|()#")
	err := validate.Line("name", &name, 0, 100)
	return name, err
}
