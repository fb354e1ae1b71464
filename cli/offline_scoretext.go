package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/scoring"
)

// printScore is the text form of a score, whether it was computed here or came from a server.
func printScore(w io.Writer, s scoring.Score) {
	lines := s.Lines()
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(w, "%s, %s split: %s F1 %.4f (95%% interval %.4f to %.4f)\n\n",
		s.Task, s.Split, lines[0].Name, lines[0].F1, s.Interval.Low, s.Interval.High)

	rows := totalsRows(s.Totals)
	if s.Strict != nil {
		// The entity measures have columns of their own.
		printFigures(w, rows)
		rows = [][]string{measuresHeading("Strict measure")}
	}
	by := ""
	for _, subset := range s.Subsets() {
		if subset.By() != by {
			by = subset.By()
			rows = append(rows, nil, []string{"By " + by})
		}
		measures, _ := s.Subset(subset)
		rows = append(rows, measuresRow("  "+subset.Name(), measures))
	}
	if m := s.Macro; m != nil {
		rows = append(rows,
			[]string{"  macro", "", "", "", fourPlaces(m.Precision), fourPlaces(m.Recall), fourPlaces(m.F1)},
			[]string{"  mean of F1", "", "", "", "", "", fourPlaces(m.MeanF1)})
	}
	printFigures(w, rows)
	printNotices(w, s.Notices)
	fmt.Fprintln(w, "Signature:", s.Signature)
}

func totalsRows(t scoring.Totals) [][]string {
	if t.Strict != nil {
		rows := [][]string{{"", "Correct", "Incorrect", "Partial", "Missed", "Spurious", "Precision", "Recall", "F1"}}
		for _, m := range t.MentionLines() {
			row := append([]string{m.Name}, wholeNumbers(m.Correct, m.Incorrect, m.Partial, m.Missed, m.Spurious)...)
			rows = append(rows, append(row, fourPlaces(m.Precision), fourPlaces(m.Recall), fourPlaces(m.F1)))
		}
		return rows
	}
	rows := [][]string{append(measuresHeading(""), "TN", "Accuracy")}
	add := func(name string, m *scoring.PairMeasures) {
		if m != nil {
			rows = append(rows, append(measuresRow(name, m.Measures), strconv.Itoa(*m.TN), fourPlaces(*m.Accuracy)))
		}
	}
	add("classification", t.Classification)
	add("detection", t.Detection)
	return rows
}

func printAnalysis(w io.Writer, confusion scoring.Confusion, slicings []scoring.Slicing) {
	rows := [][]string{append([]string{`Gold \ predicted`}, confusion.Labels...)}
	for i, counts := range confusion.Counts {
		rows = append(rows, append([]string{"  " + confusion.Labels[i]}, wholeNumbers(counts...)...))
	}
	fmt.Fprintln(w)
	printFigures(w, rows)
	rows = nil
	for _, slicing := range slicings {
		rows = append(rows, measuresHeading(slicing.Name))
		for _, slice := range slicing.Slices {
			rows = append(rows, measuresRow("  "+slice.Name, slice.Measures))
		}
		rows = append(rows, nil)
	}
	fmt.Fprint(w, figuresText(rows[:len(rows)-1]))
}

func printNotices(w io.Writer, notices []string) {
	for _, notice := range notices {
		fmt.Fprintln(w, "Notice:", notice)
	}
}

func measuresHeading(name string) []string {
	return []string{name, "TP", "FP", "FN", "Precision", "Recall", "F1"}
}

func measuresRow(name string, m scoring.Measures) []string {
	row := append([]string{name}, wholeNumbers(m.TP, m.FP, m.FN)...)
	return append(row, fourPlaces(m.Precision), fourPlaces(m.Recall), fourPlaces(m.F1))
}

func fourPlaces(x float64) string { return strconv.FormatFloat(x, 'f', 4, 64) }

func wholeNumbers(counts ...int) []string {
	cells := make([]string, len(counts))
	for i, n := range counts {
		cells[i] = strconv.Itoa(n)
	}
	return cells
}

// printFigures prints a table and a blank line.
func printFigures(w io.Writer, rows [][]string) { fmt.Fprintln(w, figuresText(rows)) }

// figuresText sets the first column flush left and the others flush right,
// which text/tabwriter cannot do in one table.
func figuresText(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if i == 0 {
				line = fmt.Sprintf("%-*s", widths[0], cell)
			} else {
				line += fmt.Sprintf("  %*s", widths[i], cell)
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
