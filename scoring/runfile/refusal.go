package runfile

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
	if where := (Place{p.File, p.Line}).String(); where != "" {
		return where + ": " + p.Message
	}
	return p.Message
}

func (r *Refusal) Error() string {
	if len(r.Problems) == 1 {
		return r.Problems[0].String()
	}
	var text strings.Builder
	text.WriteString(Plural(len(r.Problems)+r.More, "problem") + ":")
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

// Add lists a problem, or counts it if enough are listed.
func (r *Refusal) Add(at Place, format string, args ...any) {
	if len(r.Problems) == MaxProblems {
		r.More++
		return
	}
	// A file's name and a library's error may hold any bytes, and a database takes only text.
	r.Problems = append(r.Problems, Problem{Printable(at.File), at.Line, Printable(fmt.Sprintf(format, args...))})
}

// Failed reports whether there is any problem.
func (r *Refusal) Failed() bool { return len(r.Problems) > 0 }

// A Place is where in a run something stands.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s, line %d", p.File, p.Line)
}

// Quoted is a value from a file, which a message shows in quotes and cut short.
type Quoted string

func (q Quoted) String() string {
	text := fmt.Sprintf("%.60s", string(q))
	if len(text) < len(q) {
		text += "…"
	}
	return strconv.Quote(text)
}

// Printable makes a message fit to store and show, whatever it quotes.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if strconv.IsPrint(r) {
			return r
		}
		return '\ufffd'
	}, fmt.Sprintf("%.600s", text))
}

// Plural counts a noun that takes an s.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// listNames quotes the first few.
func listNames(names []string) string {
	var shown []string
	for _, name := range names[:min(3, len(names))] {
		shown = append(shown, Quoted(name).String())
	}
	if len(names) > len(shown) {
		shown = append(shown, Plural(len(names)-len(shown), "other"))
	}
	return strings.Join(shown, ", ")
}
