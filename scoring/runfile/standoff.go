package runfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// This file reads the layouts that package format parses, whose annotations each name their document.

// A standoff is such a layout.
type standoff struct {
	format format.Name
	// fixedColumns is how many columns a line of this kind has before those that are passed over.
	// It is nil in a layout that has no lines.
	fixedColumns map[format.Kind]int
}

// formatOf tells by content. It spends no time in a task that has none of these layouts.
func (f *parsing) formatOf(file member) format.Name {
	if !f.byDocument {
		return ""
	}
	return format.Detect(file.text)
}

// firstCells are those of a file's first line, with tabs between them.
func firstCells(file member) []string {
	for _, line := range format.Lines(file.text) {
		return cellsOf(line)
	}
	return []string{""}
}

func cellsOf(line string) []string {
	cells := strings.SplitN(line, "\t", MaxColumns)
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// namesPartOfDocument finds a table whose lines start with a sentence, a pair or a mention.
func (f *parsing) namesPartOfDocument(file member) bool {
	id := firstCells(file)[0]
	return f.isID(id) && !f.isDocument(id)
}

// A standoffFiles is the state of reading one run in such a layout.
type standoffFiles struct {
	*parsing
	standoff
	// pairs wait until all the mentions that they may name have been read.
	pairs *keptRows
	// sources has the file that gave each document its predictions of each kind.
	sources map[sourceKey]string
	// refused has the documents that the split lacks, each of which is refused once.
	refused map[string]bool
	// annotations counts those of the kinds that the task asks for, and others the rest.
	annotations, others int
}

type sourceKey struct {
	document   string
	isRelation bool
}

func (s standoff) read(f *parsing, files []member) {
	f.description.Layout = s.format.Title()
	f.description.Prediction = f.standoffPrediction()
	run := &standoffFiles{parsing: f, standoff: s, sources: map[sourceKey]string{}, refused: map[string]bool{}}
	run.pairs = f.newKeptRows()
	for _, file := range files {
		if len(files) == 1 {
			file.name = ""
		}
		run.readFile(file)
	}
	if f.endToEnd && f.Failed() {
		return // the relations of a mention that was refused would only be refused too
	}
	run.addPairs()
	if run.annotations == 0 && run.others > 0 {
		f.notice("Not read: " + Plural(run.others, "annotation") + " of a kind that this task does not ask for.")
	}
}

func (f *parsing) standoffPrediction() string {
	switch kind := f.task.Kind; {
	case kind.AsksConcepts():
		return "the concept ids of each mention"
	case f.endToEnd:
		return "the type of each mention and relation"
	case kind.AsksRelations():
		return "the type of each relation"
	}
	return "the type of each mention"
}

func (s *standoffFiles) readFile(file member) {
	if number := firstLongLine(file.text); number > 0 && s.fixedColumns != nil {
		s.Add(Place{file.name, number}, "%s", tooLong("line"))
		return
	}
	// Bytes that are not UTF-8 are mostly in text, which is not scored.
	for record := range s.format.Records(s.validUTF8(file.text)) {
		at := Place{file.name, record.Line}
		switch {
		case record.Kind == format.Note && s.hasLabel(record.Source):
			s.receiver.Unknown(at, "document", cellsOf(record.Source)[0]) // a spreadsheet's #N/A is no comment
		case record.Kind == format.Note:
		case record.Err != nil:
			s.Add(at, "%v", record.Err)
		case !s.isOfSplit(at, record):
		case record.Kind == format.Passage:
		case record.Kind == format.Event && s.task.Kind.AsksRelations():
			s.refuseEvent(at, record)
		case s.isAsked(record):
			s.annotations++
			if s.isOnlySource(at, record) && s.isOnlyAnswer(at, record) {
				s.add(at, record)
			}
		case record.Kind == format.Mention && s.task.Kind.GivesMentions():
			s.addMention(at, record)
		default:
			s.others++
		}
	}
}

func (s *standoffFiles) hasLabel(line string) bool {
	cells := cellsOf(line)
	isLabel := func(cell string) bool { return slices.Contains(s.task.Types, cell) }
	return len(cells[0]) > 1 && !hasSpace(cells[0]) && slices.ContainsFunc(cells, isLabel)
}

// isOfSplit refuses an unknown document at its first line, and leaves out each line on one that is excused.
func (s *standoffFiles) isOfSplit(at Place, record format.Record) bool {
	if s.refused[record.Document] {
		return false
	}
	if s.receiver.BeginDocument(at, record.Document) {
		return true
	}
	if !s.receiver.Excused(record.Document) {
		s.refused[record.Document] = true
	}
	return false
}

func (s *standoffFiles) isAsked(record format.Record) bool {
	switch kind := s.task.Kind; record.Kind {
	case format.Mention:
		return kind.AsksMentions() || kind.AsksConcepts()
	case format.Concept:
		return kind.AsksConcepts()
	case format.Relation:
		return kind.AsksRelations() && record.OfConcepts == kind.RelatesConcepts()
	}
	return false
}

// isOnlySource refuses a second file that answers for the same document, since one of the two may be the gold.
func (s *standoffFiles) isOnlySource(at Place, record format.Record) bool {
	key := sourceKey{record.Document, record.Kind == format.Relation}
	if s.format == format.ChemProt {
		key.document = "" // its files each hold a whole split
	}
	first, seen := s.sources[key]
	if !seen {
		s.sources[key] = at.File
	}
	if seen && first != at.File && !s.Failed() {
		s.Add(Place{}, "several files hold predictions (%s); send one run", listNames([]string{first, at.File}))
	}
	return !seen || first == at.File
}

// isOnlyAnswer keeps the rule of prediction.go: it refuses a record with a further field that could be the prediction.
func (s *standoffFiles) isOnlyAnswer(at Place, record format.Record) bool {
	for _, unread := range record.Unread {
		if h := newHeading(unread); h.has(predictedWord) && !h.has(confidenceWord) {
			s.Add(at, "%s is named as the prediction, but %s is read; "+
				"put the prediction there, and leave out the other", unread, s.description.Prediction)
			return false
		}
	}
	fixed, hasLines := s.fixedColumns[record.Kind]
	if !hasLines {
		return true
	}
	cells := cellsOf(record.Source)
	isOnly := true
	check := func() { isOnly = s.checkFurtherCells(at, record, cells[min(fixed, len(cells)):]) }
	if record.Kind == format.Relation {
		check()
	} else {
		s.asMentions(check)
	}
	return isOnly
}

// checkFurtherCells refuses one that answers otherwise than the record does. A confidence of 0.0 is no answer.
func (f *parsing) checkFurtherCells(at Place, record format.Record, cells []string) bool {
	own := f.labels.find(record.Type)
	differs := func(cell string) bool {
		_, isNumber := parseNumber(cell)
		if novel := parseNovelty(cell); novel != nil && record.Novel != nil && f.task.Novelty && !isNumber {
			return *novel != *record.Novel
		}
		if f.task.Kind.AsksConcepts() && format.IsListedID(cell) {
			return !slices.Contains(record.Concepts, format.NormalConcept(cell))
		}
		other := f.labels.find(cell)
		switch {
		case !other.known || other.missing || cell == "" || cell == "-1" || cell == "0.0" || other.yes:
			return false
		case record.Kind != format.Relation:
			return other.label != own.label && other.label != corpus.None
		}
		turns := other.label != corpus.None && other.direction != NoDirection && other.direction != own.direction
		return other.label != own.label || turns
	}
	i := slices.IndexFunc(cells, differs)
	if i >= 0 {
		answer := record.Type
		if f.task.Kind.AsksConcepts() && format.IsListedID(cells[i]) {
			answer = strings.Join(record.Concepts, "|")
		}
		f.Add(at, "%s and %s could both be the prediction; leave out the one that is not",
			Quoted(answer), Quoted(cells[i]))
	}
	return i < 0
}

func (s *standoffFiles) add(at Place, record format.Record) {
	switch {
	case s.task.Kind.AsksConcepts():
		s.addConceptsOf(at, record)
	case record.Kind == format.Mention:
		s.addMention(at, record)
	case record.OfConcepts:
		if w, ok := s.readLabel(at, nil, record.Type); ok {
			relation := ConceptRelation{At: at, Document: record.Document, Head: record.Head, Tail: record.Tail}
			relation.Novel = record.Novel
			s.relateConcepts(relation, w)
		}
	default:
		if pair, ok := s.pairOf(at, record); ok {
			s.putAside(pair)
		}
	}
}

// putAside holds a pair as a row, which can be out of the heap.
func (s *standoffFiles) putAside(pair Pair) {
	s.pairs.add(pair.At, []string{
		pair.Document, pair.E1, pair.E2, string(pair.Label),
		strconv.Itoa(int(pair.Direction)), strconv.FormatBool(pair.Uncounted),
	})
}

func (s *standoffFiles) addPairs() {
	s.pairs.seal()
	for r := range s.pairs.rows {
		direction, _ := strconv.Atoi(r.cells[4])
		s.receiver.AddPair(Pair{
			At: r.at, Document: r.cells[0], E1: r.cells[1], E2: r.cells[2], Label: corpus.Label(r.cells[3]),
			Direction: Direction(direction), Uncounted: r.cells[5] == "true",
		})
	}
}

func (s *standoffFiles) addMention(at Place, record format.Record) {
	m := Mention{
		At: at, Document: record.Document, ID: record.ID, Spans: record.Spans, Text: record.Text, Type: record.Type,
	}
	isKept := false
	s.asMentions(func() { isKept = s.readType(&m) })
	if isKept {
		s.receiver.AddMention(m)
	}
}

// readType gives a predicted mention the task's name for its type, and reports whether the mention counts.
func (f *parsing) readType(m *Mention) bool {
	if !f.wantsMentions() {
		return true // it is one of the given mentions
	}
	w, ok := f.readLabel(m.At, nil, m.Type)
	m.Type = string(w.label)
	return ok && !w.uncounted && w.tag != format.Outside
}

func (f *parsing) pairOf(at Place, record format.Record) (Pair, bool) {
	w, ok := f.readLabel(at, nil, record.Type)
	return Pair{
		At: at, Document: record.Document, E1: record.Head, E2: record.Tail,
		Label: w.label, Direction: w.direction, Uncounted: w.uncounted,
	}, ok
}

func (f *parsing) addConceptsOf(at Place, record format.Record) {
	w, ok := f.readLabel(at, nil, record.Type)
	if !ok || w.uncounted {
		return
	}
	for _, id := range record.Concepts {
		f.receiver.AddConcept(Concept{At: at, Document: record.Document, ID: id, Type: string(w.label)})
	}
}

func (f *parsing) refuseEvent(at Place, record format.Record) {
	f.Add(at, "%s is an event or a relation of three, which no task here has; write relations of two",
		Quoted(record.ID))
}
