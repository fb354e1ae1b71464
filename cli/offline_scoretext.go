package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/scoring"
)

// printScore is the text form of a score, whether it was computed here or came from a server.
func printScore(w io.Writer, s scoring.Score) {
	s.FillRanking()
	if s.Ranked == nil {
		return
	}
	fmt.Fprintf(w, "%s, %s split: %s %.4f (95%% interval %.4f to %.4f)\n\n",
		s.Task, s.Split, figureName(s.Ranked.Measure), s.Ranked.F1, s.Interval.Low, s.Interval.High)

	rows := pairRows(s.PairLines())
	if mentions := s.MentionLines(); len(mentions) > 0 {
		// The measures of mentions have columns of their own.
		if rows != nil {
			printFigures(w, rows)
		}
		printFigures(w, mentionRows(mentions))
		heading := ""
		if !ranksByChoice(s) {
			heading = capitalized(s.Ranked.Measure) + " measure"
		}
		rows = [][]string{measuresHeading(heading)}
	}
	printFigures(w, append(rows, subsetRows(s)...))
	printNotices(w, s.Notices)
	fmt.Fprintln(w, "Signature:", s.Signature)
}

// figureName is a measure's figure inside a sentence: "detection F1", "mean F1".
func figureName(measure string) string { return strings.TrimSuffix(measure, "_f1") + " F1" }

// ranksByChoice reports whether another measure than the kind's first ranks the score.
func ranksByChoice(s scoring.Score) bool {
	lines := s.Lines()
	return s.Ranked != nil && len(lines) > 0 && s.Ranked.Measure != lines[0].Name
}

// rankingTitle is scoring.RankingTitle for those who have a score, or nil, and not the task.
func rankingTitle(s *scoring.Score) string {
	if s == nil || !ranksByChoice(*s) {
		return "F1"
	}
	return capitalized(figureName(s.Ranked.Measure))
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func pairRows(lines []scoring.NamedPairMeasures) [][]string {
	if len(lines) == 0 {
		return nil
	}
	rows := [][]string{measuresHeading("")}
	if lines[0].TN != nil {
		rows[0] = append(rows[0], "TN", "Accuracy")
	}
	for _, m := range lines {
		row := measuresRow(m.Name, m.Measures)
		if m.TN != nil && m.Accuracy != nil {
			row = append(row, strconv.Itoa(*m.TN), fourPlaces(*m.Accuracy))
		}
		rows = append(rows, row)
	}
	return rows
}

func mentionRows(lines []scoring.NamedMentionMeasures) [][]string {
	rows := [][]string{{"", "Correct", "Incorrect", "Partial", "Missed", "Spurious", "Precision", "Recall", "F1"}}
	for _, m := range lines {
		row := append([]string{m.Name}, wholeNumbers(m.Correct, m.Incorrect, m.Partial, m.Missed, m.Spurious)...)
		rows = append(rows, append(row, fourPlaces(m.Precision), fourPlaces(m.Recall), fourPlaces(m.F1)))
	}
	return rows
}

// subsetRows are the sources, by the measure that ranks, and the types, by the kind's first.
func subsetRows(s scoring.Score) [][]string {
	headings := map[string]string{"source": "By source", "type": "By type"}
	if ranksByChoice(s) {
		headings["source"] += " (" + figureName(s.Ranked.Measure) + ")"
		headings["type"] += " (" + s.Lines()[0].Name + ")"
	}
	var rows [][]string
	by := ""
	for _, subset := range s.Subsets() {
		if subset.By() != by {
			by = subset.By()
			rows = append(rows, nil, []string{headings[by]})
		}
		measures, _ := s.Subset(subset)
		rows = append(rows, measuresRow("  "+subset.Name(), measures))
	}
	if m := s.Macro; m != nil {
		rows = append(rows,
			[]string{"  macro", "", "", "", fourPlaces(m.Precision), fourPlaces(m.Recall), fourPlaces(m.F1)},
			[]string{"  mean of F1", "", "", "", "", "", fourPlaces(m.MeanF1)})
	}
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
	if len(rows) > 0 {
		fmt.Fprint(w, figuresText(rows[:len(rows)-1]))
	}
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
