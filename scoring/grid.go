package scoring

import (
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

const (
	// searchedLines is how far into a file the first id of the split is looked for.
	searchedLines = 20000
	// sampledLines with ids settle the separator, and sampledRecords the columns of ids.
	sampledLines, sampledRecords = 10, 64
	// absent is the position of a column that a file lacks.
	absent = -1
)

// A grid is a file of separated values, and what its columns were found to hold.
type grid struct {
	text      string
	separator separator
	header    []string
	// firstLine is that of the first record under any title and header.
	firstLine int

	sentence, pair, e1, e2, spans int
	// prose is the first column of free text. Where it has separators of its
	// own, a record is longer than the shortest, and is folded back there.
	prose, shortest int
	flag, label     int
}

// readLines reads every layout that has a prediction on each line.
func (g *reading) readLines(text string) {
	if len(text) > MaxLineLength {
		for number, line := range numberedLines(text) {
			if len(line) > MaxLineLength {
				g.refuseLength(place{line: number}, "line")
				return
			}
		}
	}
	s, ok := g.findSeparator(text)
	if !ok {
		g.explainLines(text)
		return
	}
	if strings.Count(text, string(rune(s))) > MaxFields {
		g.refuseSize("the file has more than %d fields, which is the limit; leave out the columns that are not needed", MaxFields)
		return
	}
	t := &grid{text: text, separator: s, spans: absent, prose: absent, flag: absent, label: absent}
	if !g.findIDColumns(t) || !g.findLabelColumns(t) {
		return
	}
	g.layout = t.layoutName() + ", separated by " + s.String()
	for r := range t.records() {
		at := place{line: r.line}
		switch {
		case r.unclosed:
			g.add(at, "a quote opens here and is not closed; put the whole field in quotes, and double those inside it")
		case len(r.cells) > MaxColumns:
			g.add(at, "the line has more than %d fields, which is the limit", MaxColumns)
		case g.isCutShort(t, r) || !g.isPrediction(t, r) && !slices.ContainsFunc(t.ids(r), looksLikeID):
			g.refuseLine(at, t, r)
		case g.task.Kind == corpus.Entities:
			if spans, ok := g.parseOffsets(at, r.cell(t.spans), true); ok {
				g.addMention(at, mentionRecord{r.cell(t.sentence), spans, r.cell(t.prose), r.cell(t.label)})
			}
		default:
			g.addPair(at, pairRecord{r.cell(t.sentence), r.cell(t.pair), r.cell(t.e1), r.cell(t.e2), r.cell(t.flag), r.cell(t.label), t.flag != absent})
		}
	}
}

// isCutShort finds a record that lacks fields, where that cannot mean an empty
// last one. Editors and spreadsheets drop tabs at the end of a line.
func (g *reading) isCutShort(t *grid, r record) bool {
	return t.separator != '\t' && (t.prose != absent && len(r.cells) < t.shortest || g.task.Kind == corpus.Entities && len(r.cells) <= t.label)
}

func (g *reading) refuseLine(at place, t *grid, r record) {
	line := strings.Join(r.cells, string(rune(t.separator)))
	switch {
	case slices.ContainsFunc(t.ids(r), g.leaveOut):
	case !t.separator.isCSV() && strings.Count(line, `"`)%2 == 1:
		g.add(at, "%s seems to be part of a text with a line break; leave out the text, or save the file with commas, where a field may span lines", quoted(line))
	default:
		g.add(at, "%s is not a prediction like those on the other lines; correct or remove it", quoted(line))
	}
}

// key is the column by which a record is known to be one.
func (t *grid) key() int {
	switch {
	case t.pair != absent:
		return t.pair
	case t.e1 != absent:
		return t.e1
	}
	return t.sentence
}

func (t *grid) ids(r record) []string {
	return []string{r.cell(t.sentence), r.cell(t.pair), r.cell(t.e1), r.cell(t.e2)}
}

// isPrediction reports whether the record's key is an id, of this split or not.
func (g *reading) isPrediction(t *grid, r record) bool {
	return looksLikeID(r.cell(t.key())) || g.hasID(t, r)
}

func (g *reading) hasID(t *grid, r record) bool {
	ids := g.index.sentenceIDs
	switch t.key() {
	case t.pair:
		ids = g.index.pairIDs
	case t.e1:
		ids = g.index.mentionIDs
	}
	return ids.has(r.cell(t.key()))
}

// records leaves out the title, comments, empty rows, and the header wherever it is repeated.
func (t *grid) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		for r := range t.separator.records(t.text) {
			if r.line < t.firstLine || !r.unclosed && (r.isEmpty() || slices.Equal(r.cells, t.header)) {
				continue
			}
			if !yield(t.fold(r)) {
				return
			}
		}
	}
}

func (r record) isEmpty() bool {
	return strings.HasPrefix(r.cell(0), "# ") || r.cell(0) == "#" && !slices.ContainsFunc(r.cells, looksLikeID) ||
		!slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" })
}

// fold joins again the offsets and the text that the separator cut apart.
func (t *grid) fold(r record) record {
	join := func(column, extra int) {
		r.cells = slices.Replace(r.cells, column, column+extra+1, strings.Join(r.cells[column:column+extra+1], string(rune(t.separator))))
	}
	if len(r.cells) > MaxColumns {
		return r
	}
	for t.separator == ';' && t.spans != absent && len(r.cells) > max(min(t.shortest, t.spans+3), t.spans+1) && isOffsets(r.cells[t.spans+1]) {
		join(t.spans, 1)
	}
	// Text holds no tabs, and a separator at the end of a line is no part of it.
	if extra := len(r.cells) - t.shortest; extra > 0 && t.prose != absent && t.separator != '\t' && r.cells[len(r.cells)-1] != "" {
		join(t.prose, extra)
	}
	return r
}

func isOffsets(cell string) bool {
	_, ok := parseSpans(cell, '-', true)
	return ok
}

func (t *grid) layoutName() string {
	switch {
	case t.spans != absent:
		return "SemEval-2013 task 9.1"
	case t.pair != absent:
		return "pair id and label"
	case t.sentence != absent && t.flag != absent && t.label != absent:
		return "SemEval-2013 task 9.2"
	case t.sentence != absent:
		return "sentence, mentions and label"
	case t.label == absent:
		return "DDIExtraction 2011"
	}
	return "mentions and label"
}
