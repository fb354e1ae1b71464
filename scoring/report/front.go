package report

import (
	"fmt"
	"strings"
	"time"
)

// document puts a body in LaTeX under a title.
func document(title, subtitle string, created time.Time, body string) string {
	var b strings.Builder
	b.WriteString(`\documentclass[a4paper]{article}
\usepackage[textwidth=16cm,textheight=24.5cm]{geometry}
\usepackage{array,booktabs,longtable,graphicx}
% T1 has more letters than the default encoding.
\ifdefined\Umathcode\else\usepackage[T1]{fontenc}\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}\fi
` + latexCharacter + `\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5ex}
\setlength{\emergencystretch}{5em}
`)
	fmt.Fprintf(&b, "\\title{%s}\n\\author{%s}\n\\date{%s}\n\\begin{document}\n\\maketitle\n\n",
		latexText(title), latexText(subtitle), created.UTC().Format("2 January 2006"))
	return b.String() + body + "\\end{document}\n"
}

// bodyTeX is all the tables, figures and descriptions, for a document that finds the kit's files in this folder.
func (k *Kit) bodyTeX(c contents, folder string) string {
	var b strings.Builder
	for _, paragraph := range k.provenance() {
		b.WriteString(latexText(paragraph) + "\n\n")
	}
	b.WriteString(inputTables(c.tables, folder))
	for _, f := range c.figures {
		fmt.Fprintf(&b, "\\begin{figure}[!htbp]\n\\centering\\includegraphics[width=11cm]{%sfigures/%s}\n"+
			"\\caption{%s}\\label{fig:%s}\n\\end{figure}\n",
			folder, f.name, latexText(f.caption), f.labelPrefix+f.name)
	}
	fmt.Fprintf(&b, "\\clearpage\n\\section*{System descriptions}\n\\input{%ssystems}\n", folder)
	return b.String()
}

func inputTables(tables []*Table, folder string) string {
	var b strings.Builder
	for _, t := range tables {
		if t.layout().long {
			// A longtable does not float, and would overtake the tables that do.
			b.WriteString("\\clearpage\n")
		}
		fmt.Fprintf(&b, "\\input{%stables/%s}\n", folder, t.Name)
	}
	return b.String() + "\\clearpage\n"
}

// provenance says what the scores are on, and where they and the corpus come from.
func (k *Kit) provenance() []string {
	paragraphs := []string{k.Scope.sentence()}
	if signature := k.signature(); signature != "" {
		paragraphs = append(paragraphs, "Signature of the scores: "+signature)
	}
	paragraphs = append(paragraphs, k.keptScores()...)
	if k.Task.Credit != "" {
		paragraphs = append(paragraphs, k.Task.Credit)
	}
	return paragraphs
}

func (k *Kit) readme() string {
	return fmt.Sprintf(`%s
Paper kit of the phase %q.

  main.tex                 all of it as one document: run pdflatex main twice
  tables/                  each table as LaTeX, CSV (unrounded) and Markdown
  figures/                 each figure as PDF
  systems.tex, systems.md  the teams' descriptions of their runs

To use a table in your own paper, load the packages array, booktabs and
longtable, and \input its file. A character that your font lacks is printed as
its code, such as [U+4E2D].

%s
`, k.Title, k.Phase, strings.Join(k.provenance(), "\n\n"))
}
