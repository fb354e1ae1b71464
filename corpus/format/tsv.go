package format

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// TSV is a row a pair, or a row a token where a task asks for mentions, as in the BLUE benchmark.
const TSV Name = "tsv"

var tsvFormat = definition{
	name: TSV,
	writer: &Writer{
		refuses:     tsvRefuses,
		Parts:       []Part{{Suffix: ".tsv", Write: writeTSV}},
		Describe:    describeTSV,
		DescribeRun: describeTSVRun,
		LeftOut:     leftOutOfTSV,
	},
}

func tsvRefuses(task corpus.Task) string {
	switch {
	case task.Kind.GivesMentions():
		return ""
	case task.Kind.RelatesConcepts():
		return "relations of concepts"
	case task.Kind.AsksRelations():
		return "mentions together with their relations"
	}
	return tagsRefuse(task)
}

func describeTSV(task corpus.Task) string {
	if task.Kind.AsksMentions() {
		return "One token a line, then its sentence's id, its first character's offset and its BIO tag.\n" +
			`A quotation mark is written """", as in CSV.` + "\n" + aboutBIO(task)
	}
	return "One row a pair, as in the BLUE benchmark: its id, its sentence with the two mentions\n" +
		"masked, and its label. A blind split has no labels." + aboutPairLabels(task)
}

func describeTSVRun(task corpus.Task) string {
	if task.Kind.AsksMentions() {
		return describeTagRun(task)
	}
	return "A run is the blind file with a column of labels, headed label."
}

func leftOutOfTSV(task corpus.Task, contents Contents) (string, error) {
	if !contents.haveRelations(task) {
		return "", nil
	}
	n := 0
	err := contents.Each(func(content Content) error {
		n += len(content.unpaired())
		return nil
	})
	if err != nil || n == 0 {
		return "", err
	}
	const lack = "%s on no row's pair, such as those across sentences: %d. The jsonl download has them."
	return fmt.Sprintf(lack, task.Words().Relations, n), nil
}

func writeTSV(w io.Writer, task corpus.Task, contents Contents) error {
	if task.Kind.AsksMentions() {
		return byDocument(writeTSVTokens)(w, task, contents)
	}
	header := "index\tsentence\tlabel\n"
	if contents.Blind {
		header = "index\tsentence\n"
	}
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	return contents.Each(func(content Content) error { return writePairRows(w, task, content) })
}

func writeTSVTokens(out *bytes.Buffer, _ corpus.Task, content Content) error {
	writeTokenRows(out, content, tokenCells)
	return nil
}

func tokenCells(sentenceID, token string, start int) string {
	// A CSV reader would take a bare quotation mark for the start of a field that holds the next rows.
	if token == `"` {
		token = `""""`
	}
	return fmt.Sprintf("%s\t%s\t%d", token, cell(sentenceID), start)
}

// writePairRows gathers no rows: each repeats its sentence, so those of one document can be very many bytes.
func writePairRows(w io.Writer, task corpus.Task, content Content) error {
	labels := content.pairLabels(task)
	prefix := ""
	if task.Drugs {
		prefix = "DDI-"
	}
	for i, candidate := range corpus.Candidates([]corpus.Document{*content.Document}) {
		row := cell(candidate.ID) + "\t" + cell(masked(task, candidate))
		for _, label := range labels[i] {
			end := "\n"
			if !content.Blind() {
				end = "\t" + cell(prefix+cmp.Or(label, "false")) + end
			}
			if _, err := io.WriteString(w, row+end); err != nil {
				return err
			}
		}
	}
	return nil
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
func masked(task corpus.Task, c corpus.Candidate) string {
	text := []rune(c.Sentence.Text)
	slice := func(start, end int) string { return string(text[min(start, len(text)):min(end, len(text))]) }
	first, second := c.Mentions()
	if second.Spans[0].Start < first.Spans[0].Start {
		first, second = second, first
	}
	a, b := first.Spans[0], second.Spans[0]
	maskA, maskB := "DRUG", "DRUG"
	if !task.Drugs {
		maskA, maskB = strings.ToUpper(first.Type), strings.ToUpper(second.Type)
	}
	if b.Start < a.End {
		return slice(0, a.Start) + "@" + maskA + "-" + maskB + "$" + slice(max(a.End, b.End), len(text))
	}
	return slice(0, a.Start) + "@" + maskA + "$" + slice(a.End, b.Start) + "@" + maskB + "$" + slice(b.End, len(text))
}
