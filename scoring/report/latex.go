package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// The page that tables are laid out for: 16 cm wide, in \small type. Widths
// count digits.
const (
	pageDigits   = 96.0
	gapDigits    = 1.8
	linesOnAPage = 42
)

// A layout is how a table fits the page.
type layout struct {
	// columns is the argument of tabular.
	columns string
	// long is a table of more than a page.
	long bool
}

// printedWidth estimates the width of words, in digits.
func printedWidth(words string) float64 {
	width := 0.0
	for _, r := range words {
		switch {
		case r >= 0x370 && !unicode.IsPunct(r):
			width += 9 // It may be set as its code.
		case unicode.IsUpper(r):
			width += 1.5
		case r == ' ' || r == '.':
			width += 0.6
		default:
			width++
		}
	}
	return width
}

// layout gives numbers the room they need. The columns of text share the rest,
// and those that want more than their share wrap.
func (t *Table) layout() layout {
	rows, groups := t.printed()
	widths := make([]float64, len(t.Columns))
	room := pageDigits - gapDigits*float64(len(t.Columns)-1)
	specs := make([]string, len(t.Columns))
	var wrapping []int
	for c := range t.Columns {
		for _, row := range rows {
			widths[c] = max(widths[c], printedWidth(row[c].shown))
		}
		if t.numeric(c) {
			specs[c], room = "r", room-widths[c]
		} else {
			wrapping = append(wrapping, c)
		}
	}
	for len(wrapping) > 0 {
		i := slices.IndexFunc(wrapping, func(c int) bool { return widths[c] <= room/float64(len(wrapping)) })
		if i < 0 {
			break
		}
		specs[wrapping[i]] = "l"
		room -= widths[wrapping[i]]
		wrapping = slices.Delete(wrapping, i, i+1)
	}
	// Shares follow the square root of a column's need, so that one essay does not squeeze all the names.
	need := 0.0
	for _, c := range wrapping {
		need += math.Sqrt(widths[c])
	}
	for _, c := range wrapping {
		widths[c] = max(10, room*math.Sqrt(widths[c])/need)
		const raggedRight = `>{\raggedright\arraybackslash\leavevmode\nobreak\hspace{0pt}}`
		specs[c] = raggedRight + fmt.Sprintf(`p{%.3f\textwidth}`, widths[c]/pageDigits)
	}
	lines := 0.4 * float64(len(groups))
	for _, row := range rows {
		tallest := 1.0
		for _, c := range wrapping {
			tallest = max(tallest, math.Ceil(1.15*printedWidth(row[c].shown)/widths[c]))
		}
		lines += tallest
	}
	return layout{"@{}" + strings.Join(specs, "") + "@{}", lines > linesOnAPage}
}

// latex is a float, which suits papers of one column or two, or a
// longtable if that would overrun the page. It needs booktabs, array and longtable.
func (t *Table) latex() string {
	cells, groups := t.printed()
	rows := each(cells, func(row []Cell) string { return strings.Join(each(row, latexCell), " & ") + " \\\\\n" })
	for i := range groups {
		rows[i] = "\\addlinespace\n" + rows[i]
	}
	head, body := "\\toprule\n"+rows[0]+"\\midrule\n", strings.Join(rows[1:], "")
	// The empty short caption keeps users' text out of the list of tables, where it would be expanded.
	caption := `\caption[]{` + latexText(t.Caption) + `}\label{tab:` + t.labelPrefix + t.Name + `}`
	const size = "\\small\\setlength{\\tabcolsep}{4pt}\n"
	var source string
	if l := t.layout(); l.long {
		source = "\\begingroup" + size + "\\setlength{\\LTcapwidth}{\\textwidth}\n" +
			"\\begin{longtable}{" + l.columns + "}\n" +
			caption + "\\\\\n" + head + "\\endfirsthead\n" + head + "\\endhead\n\\bottomrule\n\\endfoot\n" +
			body + "\\end{longtable}\n\\endgroup\n"
	} else {
		source = "\\begin{table*}[!htbp]\n\\centering" + size + caption + "\n\\medskip\n" +
			"\\begin{tabular}{" + l.columns + "}\n" +
			head + body + "\\bottomrule\n\\end{tabular}\n\\end{table*}\n"
	}
	return withLatexCharacter(source)
}

func latexCell(c Cell) string {
	if c.number {
		return strings.Replace(c.shown, "-", "$-$", 1)
	}
	return latexText(c.shown)
}
