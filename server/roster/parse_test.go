package roster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ddiboard/ddiboard/server/roster"
)

const (
	sheet = "First name,Last name,Number,Email address\n" +
		"Ada,Müller,1001,ada@example.org\nBo,O'Neil,1002,bo.o'neil@example.org\n"
	named = "Ada Müller <ada@example.org>\nBo O'Neil <bo.o'neil@example.org>"
	bare  = "ada@example.org\nbo@example.org"
)

func TestARosterIsReadAsPeopleHaveIt(t *testing.T) {
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sheet) }
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(change(",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ text, want string }{
		"nothing":           {" \n", ""},
		"CSV":               {sheet, named},
		"from Windows":      {"\ufeff" + change("\n", "\r\n"), named},
		"from an old Mac":   {change("\n", "\r"), named},
		"Unicode text":      {wide, named},
		"semicolons":        {"sep=;\n" + change(",", ";"), named},
		"pasted cells":      {change(",", "\t"), named},
		"all quoted":        {`"` + strings.TrimSuffix(change(",", `","`, "\n", "\"\n\""), `"`), named},
		"padded":            {change(",", " ,\u00a0", "ada@", "\u200bADA@"), named},
		"a title":           {"Text mining,spring,,\n,,,\n" + sheet + ",,,\n\n", named},
		"empty columns":     {"," + change("\n", ",,\n,"), named},
		"no headings":       {sheet[strings.Index(sheet, "Ada"):], named},
		"other headings":    {change("First name", "Vorname", "Last name", "Name", "Email address", "E-Mail"), named},
		"twice over":        {sheet + sheet, named},
		"a cell with lines": {change("1001", "\"see\nme, Bo\nlater\""), named},
		"a semicolon in it": {change("1001", "CS;Bio"), named},
		"a stray quote":     {change("1001", `5" tall`), named},
		"a login column":    {change("1001", "ada@example.org"), named},
		"below the list":    {"cy@example.org\n" + sheet, "cy@example.org\n" + named},
		"family name first": {"Surname,Email,Given name\nMüller,ada@example.org,Ada", "Ada Müller <ada@example.org>"},
		"a name with a comma": {
			"Student;Mail\nMüller, Ada;ada@example.org", "Müller, Ada <ada@example.org>",
		},
		"no name column": {"Group,Email\nTuesday,ada@example.org", "ada@example.org"},
		"one column":     {"# Spring\nemail\n" + bare, bare},
		"on one line":    {"ada@example.org, mailto:bo@example.org; ada@example.org.", bare},
		"with spaces":    {"ada@example.org bo@example.org", bare},
		"typed names":    {"Ada Müller ada@example.org\nBo O'Neil (bo.o’neil@example.org)", named},
		"a mail's recipients": {
			`"Müller, Ada" <ada@example.org>; bo@example.org; Ray, Cy <cy@example.org>, di@example.org`,
			"Müller, Ada <ada@example.org>\nbo@example.org\nRay, Cy <cy@example.org>\ndi@example.org",
		},
		"domains": {"@Example.org\n*@uni.example, ada@example.org", "@example.org\n@uni.example\nada@example.org"},
	} {
		list, err := roster.Parse(c.text)
		if err != nil || list.String() != c.want {
			t.Errorf("%s: got %q and %v, want %q", name, list, err, c.want)
		}
		if again, err := roster.Parse(list.String()); err != nil || !slices.Equal(again, list) {
			t.Errorf("%s is read back as %q and %v", name, again, err)
		}
	}
}

func TestADoubtfulRosterIsRefusedWithItsCause(t *testing.T) {
	var crowd strings.Builder
	for i := range roster.MaxEntries + 1 {
		fmt.Fprintf(&crowd, "p%d@example.org\n", i)
	}
	for text, want := range map[string]string{
		sheet + "Cy,Ray,1003,":                            `line 4 of the roster: "Cy Ray 1003" has no email address`,
		sheet + "Ismail,Ray,1003,ismail.gmail.com":        "line 4 of the roster",
		sheet + "Cy,Ray,1003,cy at mail dot org":          "line 4 of the roster",
		sheet + "Cy,Ray,1003,no email":                    "line 4 of the roster",
		bare + "\n# cy@example.org":                       "line 3 of the roster: it begins with #",
		"Cy,\nAda,ada@example.org":                        `line 1 of the roster: "Cy" has no email address`,
		"Name,Email\nCy,\nAda,ada@example.org":            "line 2 of the roster",
		sheet + "Cy,Ray,1003,cy@example":                  `"cy@example" is not an email address`,
		sheet + "Cy,Ray,1003,cy@@example.org":             "is not an email address",
		sheet + "Cy,Ray,1003,cy ray@example.org":          "has a space",
		sheet + "Cy,Ray,1003,@example.org":                "would admit a whole domain",
		"cy @example.org":                                 "would admit a whole domain",
		"Email,Tutor\nada@example.org,tutor@example.org":  "both ada@example.org and tutor@example.org",
		"Ada,ada@example.org,ada@home.example":            "keep one column of addresses",
		"Lecturer: prof@example.org\n" + sheet:            "line 1 of the roster",
		"Ada,\"1001,ada@example.org\nBo,bo@example.org":   "keep one column of addresses",
		"uni.example\n" + sheet:                           "write it with an @",
		"Name,Email":                                      "no email address",
		"M\xfcller,ada@example.org":                       "CSV UTF-8",
		"PK\x03\x04":                                      "workbook",
		crowd.String():                                    "at most 5000",
		strings.Repeat("\n", roster.MaxBytes) + "a@b.org": "at most 1 MiB",
	} {
		if list, err := roster.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: got %.200q and %v, want %q", text, list, err, want)
		}
	}
}
