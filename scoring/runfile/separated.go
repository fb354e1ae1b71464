package runfile

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Table is any file with a record on each line, and a separator between its fields.
const Table Layout = "table"

var tableLayout = &layoutReader{
	name:     Table,
	describe: func(t corpus.Task) string { return describedIf(!isEndToEnd(t), "Any table: CSV, TSV or xlsx") },
	read:     func(f *parsing, files []member) { f.readSeparated(files[0].text, nil) },
}

// A separatedFile is a file with a record on each line, and where its parts were found to be.
type separatedFile struct {
	*parsing
	text      string
	separator separator
	// header is the line of headings, and firstLine that of the first record under it.
	header    []string
	firstLine int
	// headerMisaligned says that a line above the rows names a prediction, but not in which column.
	headerMisaligned bool
	// ids are the positions of the columns of ids, and offsets that of START-END or -1.
	ids     []int
	offsets int
	// textColumn is the first column of free text, or -1. Where it has separators of
	// its own, a record is longer than the shortest, and is joined again there.
	textColumn, shortest int
}

// readSeparated reports whether the rows were tokens with their tags.
// The official columns are nil unless the team named such a layout.
func (f *parsing) readSeparated(text string, official *officialColumns) (areTokens bool) {
	if f.endToEnd {
		f.Add(Place{}, "%s asks for mentions and their relations, which one table cannot hold; write JSON Lines, "+
			"brat or BioC, or ChemProt's entities and relations; a line should look like %s", f.task.Name, f.example)
		return false
	}
	if number := firstLongLine(text); number > 0 {
		f.Add(Place{Line: number}, "%s", tooLong("line"))
		return false
	}
	separator, ok := f.findSeparator(text)
	if !ok {
		f.explainLines(text)
		return false
	}
	if strings.Count(text, string(rune(separator))) > f.Limits.Fields {
		f.refuseFields()
		return false
	}
	s := &separatedFile{parsing: f, text: text, separator: separator, offsets: -1, textColumn: -1}
	t := s.newTable()
	if f.Failed() {
		return false
	}
	if official != nil && !s.nameOfficialColumns(t, official) {
		return false
	}
	reader := f.newTableReader(t)
	reader.readRows()
	if f.description.Prediction == "" {
		return false
	}
	f.description.Layout = reader.layoutName() + ", separated by " + separator.String()
	return reader.areTokens
}

// firstLongLine returns the number of the first line past MaxLineLength, or 0.
func firstLongLine(text string) int {
	if len(text) <= MaxLineLength {
		return 0
	}
	for number, line := range format.Lines(text) {
		if len(line) > MaxLineLength {
			return number
		}
	}
	return 0
}

func (s *separatedFile) newTable() *table {
	headings := s.findColumns()
	t := &table{
		noun:             "column",
		rows:             s.rows(),
		textColumn:       s.textColumn,
		headerMisaligned: s.headerMisaligned,
		noLabelProblem:   "the line has no label",
	}
	// Editors and spreadsheets drop tabs at the end of a line, and a pair needs no type.
	if s.wantsMentions() && s.separator != '\t' {
		t.pastEnd = absent
	}
	for _, name := range headings {
		t.addColumn(name)
	}
	return t
}

// rows leaves out the title, comments, empty rows, and the header wherever it is repeated.
func (s *separatedFile) rows() iter.Seq[row] {
	return func(yield func(row) bool) {
		for r := range s.separator.records(s.text) {
			if r.line < s.firstLine || !r.unclosed && (s.isEmpty(r) || slices.Equal(r.cells, s.header)) {
				continue
			}
			if s.labels.takesDirections {
				r = s.rejoinDirections(r)
			}
			if s.textColumn >= 0 || s.offsets >= 0 {
				r = s.rejoin(r)
			}
			next := row{at: Place{Line: r.line}, cells: r.cells}
			if !s.isWhole(r) {
				next.problem = s.problemOf(r)
			}
			if r.unclosed {
				next.cells = nil // it may have swallowed other lines, so its id excuses nothing
			}
			if !yield(next) {
				return
			}
		}
	}
}

func (s *separatedFile) isWhole(r record) bool {
	isCutShort := s.separator != '\t' && s.textColumn >= 0 && len(r.cells) < s.shortest
	return !r.unclosed && len(r.cells) <= MaxColumns && !isCutShort && s.hasID(r)
}

func (s *separatedFile) problemOf(r record) func() string {
	return func() string {
		line := strings.Join(r.cells, string(rune(s.separator)))
		switch {
		case r.unclosed:
			return "a quote opens here and is not closed; put the whole field in quotes, and double those inside it"
		case len(r.cells) > MaxColumns:
			return fmt.Sprintf("the line has more than %d fields, which is the limit", MaxColumns)
		case !s.separator.isCSV() && strings.Count(line, `"`)%2 == 1:
			return fmt.Sprintf("%s seems to be part of a text with a line break; leave out the text, "+
				"or save the file with commas, where a field may span lines", Quoted(line))
		}
		return fmt.Sprintf("%s is not a prediction like those on the other lines; correct or remove it", Quoted(line))
	}
}

// hasID reports whether a record has an id, of this split or not, where the others have theirs.
func (s *separatedFile) hasID(r record) bool {
	for _, position := range s.ids {
		if cell := r.cell(position); looksLikeID(cell) || s.isID(cell) || s.mayBeNumberedID(cell) {
			return true
		}
	}
	return len(s.ids) == 0
}

// isEmpty also finds comments, the start of a CoNLL document, and the rule under a Markdown table's header.
func (s *separatedFile) isEmpty(r record) bool {
	first := r.cell(0)
	if first == "#" {
		return !slices.ContainsFunc(r.cells, func(cell string) bool { return looksLikeID(cell) || s.isTag(cell) })
	}
	if first != "" && first[0] > ':' {
		return false // nearly every line
	}
	return strings.HasPrefix(first, "# ") || first == format.DocumentStart ||
		!slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, "-:") != "" })
}

// rejoin joins again the offsets and the text that the separator cut apart.
func (s *separatedFile) rejoin(r record) record {
	join := func(column, extra int) {
		joined := strings.Join(r.cells[column:column+extra+1], string(rune(s.separator)))
		r.cells = slices.Replace(r.cells, column, column+extra+1, joined)
	}
	if len(r.cells) > MaxColumns {
		return r
	}
	// After the offsets come a text and a type, so only a longer record has parts of a mention to join.
	whole := max(min(s.shortest, s.offsets+3), s.offsets+1)
	for s.separator == ';' && s.offsets >= 0 && len(r.cells) > whole && isOffsets(r.cells[s.offsets+1]) {
		join(s.offsets, 1)
	}
	// Text holds no tabs, and a separator at the end of a line is no part of it.
	extra := len(r.cells) - s.shortest
	hasText := s.textColumn >= 0 && s.textColumn < s.shortest
	if extra <= 0 || !hasText || s.separator == '\t' || r.cells[len(r.cells)-1] == "" {
		return r
	}
	// As in PubTator, only some mentions may have a concept after their type.
	if isWhole := s.byDocument && s.labels.find(r.cell(s.textColumn+1)).label != corpus.None; !isWhole {
		join(s.textColumn, extra)
	}
	return r
}

// rejoinDirections joins again a label such as Cause-Effect(e1,e2) that was written without quotes.
func (s *separatedFile) rejoinDirections(r record) record {
	if !s.labels.takesDirections || s.separator != ',' && s.separator != ' ' {
		return r
	}
	cells := r.cells[:0]
	for _, cell := range r.cells {
		if last := len(cells) - 1; last >= 0 && (cell == "e1)" || cell == "e2)") {
			cells[last] = strings.TrimSuffix(cells[last], ",") + "," + cell
		} else {
			cells = append(cells, cell)
		}
	}
	r.cells = cells
	return r
}

func (f *tableReader) layoutName() string {
	flags, labels := len(f.prediction.flags) > 0, len(f.prediction.labels) > 0
	switch {
	case f.task.Kind.AsksConcepts():
		return "document and concept"
	case f.wantsConcepts():
		return "document, two concepts and label"
	case f.areTokens:
		return "tokens and their tags"
	case len(f.offsets) > 0:
		return "SemEval-2013 task 9.1"
	case f.endsIncluded:
		return "mentions with start and end, the end included"
	case f.wantsMentions():
		return "mentions with start and end, the end excluded"
	case len(f.pair) > 0:
		return "pair id and label"
	case len(f.document) > 0:
		return "document, mentions and label"
	case len(f.sentence) > 0 && flags && labels:
		return "SemEval-2013 task 9.2"
	case len(f.sentence) > 0:
		return "sentence, mentions and label"
	case !labels:
		return "DDIExtraction 2011"
	}
	return "mentions and label"
}
