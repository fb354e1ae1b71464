package runfile

import "slices"

// A sample is the first records that refer to the split.
type sample []record

func (s *separatedFile) sample() (records sample) {
	for r := range s.separator.records(s.text) {
		if len(r.cells) <= MaxColumns && slices.ContainsFunc(r.cells, s.isIDOrTag) && !s.isEmpty(r) {
			records = append(records, s.rejoinDirections(record{line: r.line, cells: slices.Clone(r.cells)}))
		}
		if len(records) == sampledRows {
			break
		}
	}
	return records
}

func (s sample) widths() (shortest, longest int) {
	shortest = MaxColumns
	for _, r := range s {
		shortest, longest = min(shortest, len(r.cells)), max(longest, len(r.cells))
	}
	return shortest, longest
}

// column is the first after the given one in which at least half of the values pass, or -1.
func (s sample) column(after int, passes func(string) bool) int {
	_, width := s.widths()
	for column := after + 1; column < width; column++ {
		if s.halfPass(column, passes) {
			return column
		}
	}
	return -1
}

// halfPass stops as soon as it knows, since looking up what is no id is slow.
func (s sample) halfPass(column int, passes func(string) bool) bool {
	passed, failed := 0, 0
	for 2*passed < len(s) && 2*failed <= len(s) {
		if passes(s[passed+failed].cell(column)) {
			passed++
		} else {
			failed++
		}
	}
	return 2*passed >= len(s)
}

// findColumns finds what is needed to cut the text into rows, and returns the columns' headings.
func (s *separatedFile) findColumns() []string {
	records := s.sample()
	last := -1
	for column := records.column(-1, s.isID); column >= 0; column = records.column(column, s.isID) {
		s.ids = append(s.ids, column)
		last = column
		if s.wantsConcepts() {
			break // a gene's number may be some document's too
		}
	}
	s.shortest, _ = records.widths()
	if s.wantsMentions() {
		s.offsets = records.column(-1, isOffsets)
		for i := range records {
			records[i] = s.rejoin(records[i])
		}
	}
	shortest, _ := records.widths()
	s.shortest = shortest
	last = max(last, s.offsets)
	// The last column is never the text: it may be a label that the task lacks.
	switch text := records.column(last, s.isFreeText); {
	case len(s.ids) == 0 || s.wantsConcepts():
	case text >= 0 && text < shortest-1:
		s.textColumn = text
	case s.offsets == last && shortest == last+3 && records.column(last+1, s.isLabel) >= 0:
		s.textColumn = last + 1 // the official layout, with names such as "drug" or "5"
	}
	return s.findHeader(records)
}

func (s *separatedFile) isLabel(cell string) bool { return s.labels.find(cell).known }

func (s *separatedFile) isFreeText(cell string) bool {
	_, isNumber := parseNumber(cell)
	return !s.isLabel(cell) && !isNumber && !looksLikeID(cell) && !s.isID(cell) && !isOffsets(cell)
}
