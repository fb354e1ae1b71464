package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// prose writes users' text in one markup language.
type prose struct {
	heading, subheading, paragraph func(words string) string
	// link is a paragraph with an http or https address.
	link func(label, address string) string
}

func latexProse() prose {
	return prose{
		heading:    func(words string) string { return `\subsection*{` + latexText(words) + "}\n\n" },
		subheading: func(words string) string { return `\noindent\textit{` + latexText(words) + "}\\nopagebreak\n\n" },
		paragraph:  func(words string) string { return latexText(words) + "\n\n" },
		// As text, which needs no package and which no character of an address can end.
		link: func(label, address string) string { return label + `: \texttt{` + latexText(address) + "}\n\n" },
	}
}

func markdownProse() prose {
	return prose{
		heading:    func(words string) string { return "## " + markdownText(words) + "\n\n" },
		subheading: func(words string) string { return "### " + markdownText(words) + "\n\n" },
		paragraph:  markdownParagraph,
		link:       markdownLink,
	}
}

// systems is all that the teams wrote about their runs.
func systems(teams []team, p prose) string {
	blankLine := regexp.MustCompile(`\n\s*\n`)
	var b strings.Builder
	for _, team := range teams {
		b.WriteString(p.heading(team.lead.owner()))
		if team.lead.Affiliation != "" {
			b.WriteString(p.paragraph(team.lead.Affiliation))
		}
		for i, r := range team.runs {
			if !r.Counted && r.Description+r.OutsideData+r.Pretrained+r.PaperURL+r.CodeURL == "" {
				continue
			}
			title := fmt.Sprint("Run ", team.number(i))
			if r.Name != "" {
				title += ": " + r.Name
			}
			if r.Counted {
				title += " (counts)"
			}
			b.WriteString(p.subheading(title))
			for _, paragraph := range blankLine.Split(cmp.Or(strings.TrimSpace(r.Description), "No description."), -1) {
				b.WriteString(p.paragraph(paragraph))
			}
			if r.OutsideData != "" {
				b.WriteString(p.paragraph("Outside data: " + r.OutsideData))
			}
			if r.Pretrained != "" {
				b.WriteString(p.paragraph("Pretrained models: " + r.Pretrained))
			}
			if r.Late != "" {
				b.WriteString(p.paragraph("Late by " + r.Late + "."))
			}
			if r.PaperURL != "" {
				b.WriteString(p.link("Paper", r.PaperURL))
			}
			if r.CodeURL != "" {
				b.WriteString(p.link("Code", r.CodeURL))
			}
		}
	}
	return b.String()
}
