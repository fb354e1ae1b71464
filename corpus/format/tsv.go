package format

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// TSV is a row a pair, or a row a token where a task asks for mentions, as in the BLUE benchmark.
const TSV Name = "tsv"

var tsvFormat = definition{name: TSV, writer: &Writer{Write: writeTSV, Describe: describeTSV}}

func describeTSV(task corpus.Task) string {
	if task.Kind.AsksMentions() {
		return "One token a line, then its sentence's id, its first character's offset and its BIO tag.\n" +
			`A quotation mark is written """", as in CSV.` + "\n" + aboutBIO
	}
	return "One row a pair, as in the BLUE benchmark: its id, its sentence with the two mentions\n" +
		"masked, and its label. A blind split has no labels."
}

func writeTSV(out *bytes.Buffer, task corpus.Task, content Content) error {
	if task.Kind.AsksMentions() {
		writeTokenRows(out, content, tokenCells)
	} else {
		writePairRows(out, content)
	}
	return nil
}

func tokenCells(sentenceID, token string, start int) string {
	// A CSV reader would take a bare quotation mark for the start of a field that holds the next rows.
	if token == `"` {
		token = `""""`
	}
	return fmt.Sprintf("%s\t%s\t%d", token, cell(sentenceID), start)
}

func writePairRows(out *bytes.Buffer, content Content) {
	var labels []corpus.Label
	if content.Blind() {
		out.WriteString("index\tsentence\n")
	} else {
		labels = content.Gold.PairLabels(content.Documents)
		out.WriteString("index\tsentence\tlabel\n")
	}
	for i, candidate := range corpus.Candidates(content.Documents) {
		out.WriteString(cell(candidate.ID) + "\t" + cell(masked(candidate)))
		if !content.Blind() {
			out.WriteString("\tDDI-" + cmp.Or(string(labels[i]), "false"))
		}
		out.WriteByte('\n')
	}
}

// cell puts text on one line. A leading space keeps a spreadsheet from taking
// it for a formula, and a CSV reader from taking it for a quoted field.
func cell(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if strings.IndexAny(text, `=+-@"`) == 0 {
		return " " + text
	}
	return text
}

// masked is the sentence with the pair's mentions replaced. Of a discontinuous
// mention only the first span is, as the rest is often shared with the other.
func masked(c corpus.Candidate) string {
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
