package runfile

import "slices"

// A sample is the first records that refer to the split.
type sample []record

func (s *separatedFile) sample() (records sample) {
	for r := range s.separator.records(s.text) {
		if len(r.cells) <= MaxColumns && slices.ContainsFunc(r.cells, s.isIDOrTag) && !s.isEmpty(r) {
			records = append(records, record{line: r.line, cells: slices.Clone(r.cells)})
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
		for passed, failed := 0, 0; 2*failed <= len(s); {
			if 2*passed >= len(s) {
				return column
			}
			if passes(s[passed+failed].cell(column)) {
				passed++
			} else {
				failed++
			}
		}
	}
	return -1
}

// findColumns finds what is needed to cut the text into rows, and returns the columns' headings.
func (s *separatedFile) findColumns() []string {
	records := s.sample()
	last := -1
	for column := records.column(-1, s.isID); column >= 0; column = records.column(column, s.isID) {
		s.ids, last = append(s.ids, column), column
	}
	s.shortest, _ = records.widths()
	if s.wantsMentions() {
		s.offsets = records.column(-1, isOffsets)
		for i := range records {
			records[i] = s.rejoin(records[i])
		}
	}
	shortest, _ := records.widths()
	s.shortest, last = shortest, max(last, s.offsets)
	// The last column is never the prose: it may be a label that the task lacks.
	switch prose := records.column(last, s.isFreeText); {
	case len(s.ids) == 0:
	case prose >= 0 && prose < shortest-1:
		s.textColumn = prose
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
