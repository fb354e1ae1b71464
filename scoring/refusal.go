package scoring

import (
	"fmt"
	"strconv"
	"strings"
)

// A Refusal is why a file is not a run. Nothing in it depends on gold.
type Refusal struct {
	Problems []Problem `json:"problems"`
	// More counts the problems that are not listed.
	More     int `json:"more"`
	tooLarge bool
}

// A Problem is one cause of a refusal.
type Problem struct {
	// File is set when the run is several files in an archive.
	File string `json:"file,omitempty"`
	// Line counts from 1, and is 0 for a problem of the whole file.
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (p Problem) String() string {
	if where := (place{p.File, p.Line}).String(); where != "" {
		return where + ": " + p.Message
	}
	return p.Message
}

func (r *Refusal) Error() string {
	if len(r.Problems) == 1 {
		return r.Problems[0].String()
	}
	var text strings.Builder
	text.WriteString(plural(len(r.Problems)+r.More, "problem") + ":")
	for _, p := range r.Problems {
		text.WriteString("\n  " + p.String())
	}
	if r.More > 0 {
		fmt.Fprintf(&text, "\n  and %d more", r.More)
	}
	return text.String()
}

// Is makes errors.Is(err, ErrTooLarge) work.
func (r *Refusal) Is(target error) bool { return r.tooLarge && target == ErrTooLarge }

func (r *Refusal) add(at place, format string, args ...any) {
	if len(r.Problems) == MaxProblems {
		r.More++
		return
	}
	// A file's name and a library's error may hold any bytes, and a database takes only text.
	r.Problems = append(r.Problems, Problem{printable(at.file), at.line, printable(fmt.Sprintf(format, args...))})
}

func (r *Refusal) failed() bool { return len(r.Problems) > 0 }

// A place is where in a run something stands.
type place struct {
	file string
	line int
}

func (p place) String() string {
	switch {
	case p.line == 0:
		return p.file
	case p.file == "":
		return fmt.Sprintf("line %d", p.line)
	}
	return fmt.Sprintf("%s, line %d", p.file, p.line)
}

// quoted is a value from a file, which a message shows in quotes and cut short.
type quoted string

func (q quoted) String() string {
	text := string(q)
	if end := byteOffset(text, 60); end < len(text) {
		text = text[:end] + "…"
	}
	return strconv.Quote(text)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if strconv.IsPrint(r) {
			return r
		}
		return '\ufffd'
	}, text[:byteOffset(text, 600)])
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
