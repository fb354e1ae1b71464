package corpus

import (
	"strings"
	"testing"
)

func TestSplitSentences(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		" \n":                                "",
		" One β.  Two? Three!\n":             "One β.|Two?|Three!",
		"Give 0.5 mg (e.g. Zorbanex). Stop.": "Give 0.5 mg (e.g. Zorbanex).|Stop.",
		"St. John's wort kills E. coli.":     "St. John's wort kills E. coli.",
		"Take vitamin K. β-Corvalene binds.": "Take vitamin K.|β-Corvalene binds.",
		`He said "stop." (It helped.) Good.`: `He said "stop."|(It helped.)|Good.`,
		"Title\r\nA line that\r\nwraps.":     "Title|A line that\r\nwraps.",
		"a list\n\nof things":                "a list|of things",
	} {
		var got []string
		for _, span := range SplitSentences(text) {
			got = append(got, string([]rune(text)[span.Start:span.End]))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
