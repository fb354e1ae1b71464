package runfile

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// SemEval2010 is that of SemEval-2010 task 8: the lines of its answer key, or the sentences with their labels.
const SemEval2010 = Layout(format.SemEval2010)

var semEval2010Layout = &layoutReader{
	name: SemEval2010,
	describe: func(t corpus.Task) string {
		isUsed := t.Format == string(format.SemEval2010) && t.Kind.GivesMentions()
		return describedIf(isUsed, "SemEval-2010: number, Label(e1,e2)")
	},
	recognises: (*parsing).isSemEval2010,
	read:       (*parsing).readSemEval2010,
}

// isSemEval2010 leaves a file with headings or further columns to be read as a table.
func (f *parsing) isSemEval2010(file member) bool {
	cells := firstCells(file)
	if len(cells) > 2 || format.Detect(file.text) != format.SemEval2010 {
		return false
	}
	id, _, _ := strings.Cut(cells[0], " ")
	isKey := len(cells) == 2 && f.labels.find(cells[1]).known
	return (f.isID(id) || f.mayBeNumberedID(id)) && (isKey || strings.Contains(cells[len(cells)-1], "<e1>"))
}

func (f *parsing) readSemEval2010(files []member) {
	if number := firstLongLine(files[0].text); number > 0 {
		f.Add(Place{Line: number}, "%s", tooLong("line"))
		return
	}
	f.description.Layout, f.description.Prediction = format.SemEval2010.Title(), "the label of each sentence"
	// starts has where the last sentence has e1 and e2. A pair's e1 is whichever comes first.
	starts := map[string]int{}
	for record := range format.SemEval2010.Records(files[0].text) {
		at := Place{Line: record.Line}
		switch {
		case record.Err != nil:
			f.Add(at, "%v", record.Err)
		case record.Kind == format.Mention:
			starts[record.ID] = record.Spans[0].Start
		case record.Kind == format.Relation:
			f.addSemEval2010(at, record, starts["e2"] < starts["e1"])
		}
	}
}

func (f *parsing) addSemEval2010(at Place, record format.Record, e2IsFirst bool) {
	w, ok := f.readLabel(at, nil, record.Type)
	pair := Pair{At: at, ID: record.Document, Label: w.label, Uncounted: w.uncounted}
	if record.Directed {
		pair.Direction = directionOf((record.Head == "e2") != e2IsFirst)
		record.Type += "(" + record.Head + "," + record.Tail + ")"
	}
	if cells := cellsOf(record.Source); ok && f.checkFurtherCells(at, record, cells[1:]) {
		f.receiver.AddPair(pair)
	}
}
