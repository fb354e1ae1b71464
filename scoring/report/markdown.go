package report

import "strings"

// markdown is the caption, and the table in GitHub's dialect.
func (t *Table) markdown() string {
	var b strings.Builder
	b.WriteString(markdownParagraph(t.Caption))
	rows, _ := t.printed()
	for i, row := range rows {
		cells := each(row, func(c Cell) string { return markdownText(c.shown) })
		b.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		if i > 0 {
			continue
		}
		for column := range t.Columns {
			if t.numeric(column) {
				b.WriteString("|--:")
			} else {
				b.WriteString("|:--")
			}
		}
		b.WriteString("|\n")
	}
	return b.String()
}

// markdownText escapes all that could begin markup, or a link, inside a line.
func markdownText(words string) string {
	words = oneLine(words)
	var b strings.Builder
	for i, r := range words {
		link := strings.HasPrefix(words[i:], "://") || r == '.' && strings.HasSuffix(words[:i], "www")
		if link || strings.ContainsRune("\\`*_[]<>|&~#$@", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// markdownParagraph also escapes what would make a list or a rule of it.
func markdownParagraph(words string) string {
	text := markdownText(words)
	rest := strings.TrimLeft(text, "0123456789")
	if strings.IndexAny(rest, "-+.)") == 0 {
		text = text[:len(text)-len(rest)] + `\` + rest
	}
	return text + "\n\n"
}

// markdownLink is a paragraph with an autolink, which only a space or an angle bracket could end.
func markdownLink(label, address string) string {
	escaped := strings.NewReplacer("<", "%3C", ">", "%3E", " ", "%20").Replace(oneLine(address))
	return label + ": <" + escaped + ">\n\n"
}
