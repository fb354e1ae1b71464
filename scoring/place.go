package scoring

import (
	"strings"

	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// A place is a runfile.Place in a third of the memory, and with no pointer. A reading may keep millions.
type place struct{ file, line uint32 }

// A stringTable numbers strings, and copies each once: those of a file do not outlive its parsing.
type stringTable struct {
	// strings has the one with each number, less one: the empty string is 0.
	strings []string
	numbers map[string]uint32
}

func (t *stringTable) number(s string) uint32 {
	if s == "" {
		return 0
	}
	if t.numbers[s] == 0 {
		if t.numbers == nil {
			t.numbers = map[string]uint32{}
		}
		s = strings.Clone(s)
		t.strings = append(t.strings, s)
		t.numbers[s] = uint32(len(t.strings))
	}
	return t.numbers[s]
}

func (t *stringTable) at(number uint32) string {
	if number == 0 {
		return ""
	}
	return t.strings[number-1]
}

func (r *reading) shorten(at runfile.Place) place {
	return place{r.strings.number(at.File), uint32(at.Line)}
}

func (r *reading) placeOf(at place) runfile.Place {
	return runfile.Place{File: r.strings.at(at.file), Line: int(at.line)}
}
