package corpus

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// writePairRows writes a row a pair, as the BLUE benchmark does.
func writePairRows(out *bytes.Buffer, part part) {
	if part.blind {
		out.WriteString("index\tsentence\n")
	} else {
		out.WriteString("index\tsentence\tlabel\n")
	}
	for i, candidate := range Candidates(part.documents) {
		out.WriteString(cell(candidate.ID) + "\t" + cell(masked(candidate)))
		if !part.blind {
			out.WriteString("\tDDI-" + cmp.Or(string(part.labels[i]), "false"))
		}
		out.WriteByte('\n')
	}
}

// cell puts text on one line. A leading space keeps a spreadsheet from taking
// it for a formula, and a CSV reader from taking it for a quoted field.
func cell(text string) string {
	text = oneLine(text)
	if strings.IndexAny(text, `=+-@"`) == 0 {
		return " " + text
	}
	return text
}

// masked is the sentence with the pair's mentions replaced. Of a discontinuous
// mention only the first span is, as the rest is often shared with the other.
func masked(c Candidate) string {
	text := []rune(c.Sentence.Text)
	slice := func(start, end int) string { return string(text[min(start, len(text)):min(end, len(text))]) }
	e1, e2 := c.Mentions()
	a, b := e1.Spans[0], e2.Spans[0]
	if b.Start < a.Start {
		a, b = b, a
	}
	if b.Start < a.End {
		return slice(0, a.Start) + "@DRUG-DRUG$" + slice(max(a.End, b.End), len(text))
	}
	return slice(0, a.Start) + "@DRUG$" + slice(a.End, b.Start) + "@DRUG$" + slice(b.End, len(text))
}

// writeTokenRows writes a row a token, with a blank line after each sentence.
func writeTokenRows(out *bytes.Buffer, format Format, part part) {
	for _, sentence := range Sentences(part.documents) {
		text := []rune(sentence.Text)
		tokens := tokenSpans(text)
		tags := bioTags(tokens, sentence.Mentions)
		for i, token := range tokens {
			word := string(text[token.Start:token.End])
			if format == TSV {
				fmt.Fprintf(out, "%s\t%s\t%d", tokenCell(word), cell(sentence.ID), token.Start)
			} else {
				out.WriteString(word)
			}
			if !part.blind {
				out.WriteString("\t" + cmp.Or(tags[i], "O"))
			}
			out.WriteByte('\n')
		}
		if len(tokens) > 0 {
			out.WriteByte('\n')
		}
	}
}

// tokenCell quotes a quotation mark, or a CSV reader would take the next rows for part of its field.
func tokenCell(token string) string {
	if token == `"` {
		return `""""`
	}
	return token
}

// tokenSpans cuts text into words and single marks. It never sees the
// mentions, so a token's bounds give none away.
func tokenSpans(text []rune) []Span {
	inWord := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	var tokens []Span
	for i, r := range text {
		switch {
		case unicode.IsSpace(r):
		case i > 0 && inWord(r) && inWord(text[i-1]):
			tokens[len(tokens)-1].End++
		default:
			tokens = append(tokens, Span{i, i + 1})
		}
	}
	return tokens
}

// bioTags leaves out what BIO cannot say: discontinuous mentions, and the shorter of two that overlap.
func bioTags(tokens []Span, mentions []Mention) []string {
	tags := make([]string, len(tokens))
	length := func(m Mention) int { return m.Spans[0].End - m.Spans[0].Start }
	for _, m := range slices.SortedStableFunc(slices.Values(mentions), func(a, b Mention) int { return length(b) - length(a) }) {
		var covered []int
		for i, token := range tokens {
			if token.Start < m.Spans[0].End && m.Spans[0].Start < token.End {
				covered = append(covered, i)
			}
		}
		if len(m.Spans) > 1 || slices.ContainsFunc(covered, func(i int) bool { return tags[i] != "" }) {
			continue
		}
		prefix := "B-"
		for _, i := range covered {
			tags[i], prefix = prefix+m.Type, "I-"
		}
	}
	return tags
}
