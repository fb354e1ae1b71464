package scoring

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// SpreadsheetText returns text as a CSV cell that a spreadsheet will not run as
// a formula. It is for what users and corpora wrote, not for figures.
func SpreadsheetText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 || strings.IndexAny(text, "\t\r\n") == 0 {
		return "'" + text
	}
	return text
}

// WriteErrors writes the mistakes of a task as CSV. It starts with a
// byte-order mark, without which Excel does not read UTF-8.
func WriteErrors(w io.Writer, task corpus.Task, mistakes []Mistake) error {
	return writeErrors(w, task, func(write func(Mistake) error) error {
		for _, m := range mistakes {
			if err := write(m); err != nil {
				return err
			}
		}
		return nil
	})
}

func writeErrors(w io.Writer, task corpus.Task, each func(write func(Mistake) error) error) error {
	first, second := "e1", "e2"
	if !task.Kind.AsksRelations() {
		first, second = "gold_text", "predicted_text"
	}
	heading := []string{"\ufeffkind", "id", "source", "gold", "predicted", first, second, "sentence"}
	if hasNotes(task) {
		heading = append(heading, "note")
	}
	out := csv.NewWriter(w)
	if err := out.Write(heading); err != nil {
		return err
	}
	err := each(func(m Mistake) error {
		record := []string{string(m.Kind), m.ID, m.Source, m.Gold, m.Predicted, m.First, m.Second, m.Sentence(), m.Note}
		record = record[:len(heading)]
		for i, cell := range record {
			record[i] = SpreadsheetText(cell)
		}
		return out.Write(record)
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}
