package runfile

import (
	"fmt"
	"iter"
	"slices"
)

// absent is the value of a field that a row lacks. No text holds it.
const absent = "\x00"

// A table is the records of a file in any layout, with a column for each field.
type table struct {
	// noun is what the layout calls a field: a column, a key or an attribute.
	noun string
	// keyed says that each record names its own fields, and may lack some.
	keyed   bool
	columns []*column
	// rows can be gone through again. A row's cells are overwritten by the next.
	rows iter.Seq[row]
	// pastEnd is the value of a field past the end of a row.
	pastEnd string
	// noLabelProblem is the problem of a row that lacks its prediction.
	noLabelProblem string
	// textColumn is the column of a mention's text where no heading names one, or -1.
	textColumn int
	// headerMisaligned says that a line above the rows names a prediction, but not in which column.
	headerMisaligned bool
	// endsExcluded says that an end offset is never the last character's.
	endsExcluded bool
}

// A row is a record, or in its place a problem or the start of a sentence.
type row struct {
	at    Place
	cells []string
	// problem is worded only if it comes to be shown.
	problem  func() string
	sentence *Sentence
	// nested says that the row is one of the mentions of the last sentence.
	nested bool
	// document and inSentence are the ids of the records around the row's, if any.
	document, inSentence string
	// opensDocument says that the row is no record, and that the run covers its document.
	opensDocument bool
}

func problemAt(at Place, format string, args ...any) row {
	return row{at: at, problem: func() string { return fmt.Sprintf(format, args...) }}
}

func (t *table) addColumn(name string) *column {
	c := &column{heading: newHeading(name), table: t, position: len(t.columns)}
	c.previous = -1 // an index may start at 0
	t.columns = append(t.columns, c)
	return c
}

// A field is a key or an attribute, with its value.
type field struct{ name, value string }

// A keyedRows lays out records of named fields as the rows of a table.
type keyedRows struct {
	*table
	positions map[string]int
	cells     []string
}

func newKeyedRows(noun string) *keyedRows {
	t := &table{noun: noun, keyed: true, pastEnd: absent, textColumn: -1}
	return &keyedRows{table: t, positions: map[string]int{}}
}

func (k *keyedRows) row(at Place, fields []field) row {
	k.cells = k.cells[:0]
	for _, field := range fields {
		name := field.name
		position, seen := k.positions[name]
		if seen && position < len(k.cells) && k.cells[position] != absent {
			name += " " // a key that stands twice is two fields
			position, seen = k.positions[name]
		}
		if !seen && len(k.columns) == MaxColumns {
			return problemAt(at, "the file has more than %d different %ss, which is the limit", MaxColumns, k.noun)
		}
		if !seen {
			position = k.addColumn(name).position
			k.positions[name] = position
		}
		for len(k.cells) <= position {
			k.cells = append(k.cells, absent)
		}
		k.cells[position] = field.value
	}
	return row{at: at, cells: k.cells}
}

func (f *parsing) newTableReader(t *table) *tableReader { return &tableReader{parsing: f, table: t} }

// readRows goes through the rows twice: to see what each column holds, and then for the records.
func (f *tableReader) readRows() {
	hasRecords := f.profile(f.table) > 0
	if f.Failed() || hasRecords && !f.assignColumns() {
		return
	}
	f.description.Prediction = f.prediction.String()
	asksConcepts, relatesConcepts := f.task.Kind.AsksConcepts(), f.task.Kind.RelatesConcepts()
	for r := range f.table.rows {
		switch {
		case r.sentence != nil:
			f.receiver.BeginSentence(*r.sentence)
		case r.opensDocument:
			f.receiver.BeginDocument(r.at, r.document)
		case r.problem != nil:
			f.refuseRow(r)
		case asksConcepts:
			f.addConcepts(&r)
		case relatesConcepts:
			f.addConceptRelation(&r)
		case f.wantsMentions():
			f.addMention(&r)
		default:
			f.addPair(&r)
		}
		if f.ambiguous {
			break
		}
	}
	f.checkClassNumbers()
}

func (f *parsing) refuseRow(r row) {
	switch i := slices.IndexFunc(r.cells, f.receiver.Excused); {
	case i >= 0:
		f.receiver.Unknown(r.at, "id", r.cells[i])
	case len(f.Problems) == MaxProblems:
		f.More++
	default:
		f.Add(r.at, "%s", r.problem())
	}
}
