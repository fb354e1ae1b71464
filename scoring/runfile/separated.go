package runfile

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus/format"
)

// A separated is a file with a record on each line, and where its parts were found to be.
type separated struct {
	*parsing
	text      string
	separator separator
	// header is the line of headings, and firstLine that of the first record under it.
	header    []string
	firstLine int
	// misheaded is as in table.
	misheaded bool
	// ids are the positions of the columns of ids, and offsets that of START-END or -1.
	ids     []int
	offsets int
	// prose is the first column of free text, or -1. Where it has separators of
	// its own, a record is longer than the shortest, and is folded back there.
	prose, shortest int
}

func (f *parsing) readSeparated(text string) {
	if len(text) > MaxLineLength {
		for number, line := range format.Lines(text) {
			if len(line) > MaxLineLength {
				f.Add(Place{Line: number}, "%s", tooLong("line"))
				return
			}
		}
	}
	separator, ok := f.findSeparator(text)
	if !ok {
		f.explainLines(text)
		return
	}
	if strings.Count(text, string(rune(separator))) > MaxFields {
		f.refuseFields()
		return
	}
	s := &separated{parsing: f, text: text, separator: separator, offsets: -1, prose: -1}
	headings := s.findParts()
	t := &table{noun: "column", rows: s.rows(), text: s.prose, misheaded: s.misheaded, unanswered: "the line has no label"}
	// Editors and spreadsheets drop tabs at the end of a line, and a pair needs no type.
	if f.wantsMentions() && separator != '\t' {
		t.lacking = absent
	}
	for _, name := range headings {
		t.addColumn(name)
	}
	if f.Failed() || !s.nameOfficialColumns(t) {
		return
	}
	found := f.fieldsOf(t)
	found.readRows()
	if f.read.Prediction == "" {
		return
	}
	if f.layout == BIO && !found.areTokens {
		f.Add(Place{}, "the layout was given as bio, but no column holds tags such as O and B-%s", f.words.someType())
	}
	f.read.Layout = found.layoutName() + ", separated by " + separator.String()
}

// nameOfficialColumns says where the prediction is, if the team named an official layout. A heading still comes first.
func (s *separated) nameOfficialColumns(t *table) bool {
	var ids, predictions []int
	switch {
	case s.layout == DDI2011:
		ids, predictions = []int{0, 1}, []int{2}
	case s.layout != SemEval:
		return true
	case s.wantsMentions():
		ids, predictions = []int{0}, []int{1, 3}
		s.prose, t.text = 2, 2
	default:
		ids, predictions = []int{0, 1, 2}, []int{3, 4}
	}
	if !slices.Equal(s.ids, ids) {
		s.Add(Place{Line: s.firstLine}, "the layout was given as %s, but the ids are not in its columns", s.layout)
		return false
	}
	for _, position := range predictions {
		for len(t.columns) <= position {
			t.addColumn("")
		}
		if c := t.columns[position]; c.role != gold {
			c.chosen, c.role, c.words = true, predicted, []string{"predicted", "type"}
		}
	}
	return true
}

// rows leaves out the title, comments, empty rows, and the header wherever it is repeated.
func (s *separated) rows() iter.Seq[row] {
	return func(yield func(row) bool) {
		for r := range s.separator.records(s.text) {
			if r.line < s.firstLine || !r.unclosed && (s.isEmpty(r) || slices.Equal(r.cells, s.header)) {
				continue
			}
			if s.prose >= 0 || s.offsets >= 0 {
				r = s.fold(r)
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

func (s *separated) isWhole(r record) bool {
	isCutShort := s.separator != '\t' && s.prose >= 0 && len(r.cells) < s.shortest
	return !r.unclosed && len(r.cells) <= MaxColumns && !isCutShort && s.hasID(r)
}

func (s *separated) problemOf(r record) func() string {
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
func (s *separated) hasID(r record) bool {
	for _, position := range s.ids {
		if cell := r.cell(position); looksLikeID(cell) || s.isID(cell) {
			return true
		}
	}
	return len(s.ids) == 0
}

// isEmpty also finds comments, the start of a CoNLL document, and the rule under a Markdown table's header.
func (s *separated) isEmpty(r record) bool {
	first := r.cell(0)
	if first == "#" {
		return !slices.ContainsFunc(r.cells, func(cell string) bool { return looksLikeID(cell) || s.isTag(cell) })
	}
	if first != "" && first[0] > ':' {
		return false // nearly every line
	}
	return strings.HasPrefix(first, "# ") || first == documentStart ||
		!slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, "-:") != "" })
}

// fold joins again the offsets and the text that the separator cut apart.
func (s *separated) fold(r record) record {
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
	if extra > 0 && s.prose >= 0 && s.prose < s.shortest && s.separator != '\t' && r.cells[len(r.cells)-1] != "" {
		join(s.prose, extra)
	}
	return r
}

func (f *fields) layoutName() string {
	flags, labels := len(f.prediction.flags) > 0, len(f.prediction.labels) > 0
	switch {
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
	case len(f.sentence) > 0 && flags && labels:
		return "SemEval-2013 task 9.2"
	case len(f.sentence) > 0:
		return "sentence, mentions and label"
	case !labels:
		return "DDIExtraction 2011"
	}
	return "mentions and label"
}
