package cli

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/scoring"
)

// printResult writes a result as JSON or as text.
func printResult[T any](cmd *cobra.Command, asJSON bool, result T, text func(io.Writer, T)) error {
	out := inert{cmd.OutOrStdout()}
	if asJSON {
		return printJSON(out, result)
	}
	text(out, result)
	return nil
}

// inert keeps what a server sent from steering the terminal. Each write must hold whole characters.
type inert struct{ io.Writer }

func (w inert) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.Writer, inertText(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}

func inertText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// A listing is a table of figures with a name after each row, where its width cannot upset the columns.
type listing struct {
	rows  [][]string
	names []string
}

func (l *listing) add(name string, cells ...string) {
	l.rows, l.names = append(l.rows, cells), append(l.names, name)
}

func (l *listing) print(w io.Writer) {
	for _, row := range l.rows {
		for i := range row {
			row[i] = terminalText(row[i])
		}
	}
	for i, line := range strings.Split(figuresText(l.rows), "\n")[:len(l.rows)] {
		fmt.Fprintf(w, "%s  %s\n", line, terminalText(l.names[i]))
	}
}

// absent fills a cell whose figure is hidden or unknown.
const absent = "-"

func ratioCells(m scoring.Measures) []string {
	return []string{fourPlaces(m.Precision), fourPlaces(m.Recall), fourPlaces(m.F1)}
}

func tagged(name string, tags []string) string {
	if len(tags) == 0 {
		return name
	}
	return name + " [" + strings.Join(tags, "; ") + "]"
}

func timeText(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }
