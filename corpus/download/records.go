package download

import (
	"encoding/json"
	"io"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A recordsHeading says what the records after it are.
type recordsHeading struct {
	Task  corpus.Task `json:"task"`
	Split string      `json:"split"`
	Unit  format.Unit `json:"unit"`
	Blind bool        `json:"blind"`
}

// WriteLabelledRecords writes a split as JSON Lines for a program: a heading, and then a line for each unit.
func WriteLabelledRecords(w io.Writer, task corpus.Task, unit string, split *corpus.Split) error {
	return writeRecords(w, task, unit, Labelled(task, split.Name, onePiece(split)))
}

// WriteBlindRecords is WriteLabelledRecords without the gold.
func WriteBlindRecords(w io.Writer, task corpus.Task, unit string, split *corpus.Blind) error {
	return writeRecords(w, task, unit, Blind(split.Name(), onePiece(split)))
}

func writeRecords(w io.Writer, task corpus.Task, unitName string, split Split) error {
	unit, err := format.ParseUnit(task, unitName)
	if err != nil {
		return err
	}
	heading := recordsHeading{Task: task, Split: split.name, Unit: unit, Blind: split.contents.Blind}
	if err := json.NewEncoder(w).Encode(heading); err != nil {
		return err
	}
	return format.WriteRecords(w, task, unit, split.contents)
}
