package runfile

import (
	"slices"
	"strings"
)

// A sample is the first records that refer to the split.
type sample []record

func (s *separated) sample() (records sample) {
	for r := range s.separator.records(s.text) {
		if len(r.cells) <= MaxColumns && slices.ContainsFunc(r.cells, s.isAnchor) && !s.isEmpty(r) {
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

// findParts finds what is needed to cut the text into rows, and returns the columns' headings.
func (s *separated) findParts() []string {
	records := s.sample()
	last := -1
	for column := records.column(-1, s.isID); column >= 0; column = records.column(column, s.isID) {
		s.ids, last = append(s.ids, column), column
	}
	s.shortest, _ = records.widths()
	if s.wantsMentions() {
		s.offsets = records.column(-1, isOffsets)
		for i := range records {
			records[i] = s.fold(records[i])
		}
	}
	shortest, longest := records.widths()
	s.shortest, last = shortest, max(last, s.offsets)
	// The last column is never the prose: it may be a label that the task lacks.
	switch prose := records.column(last, s.isProse); {
	case len(s.ids) == 0:
	case prose >= 0 && prose < shortest-1:
		s.prose = prose
	case s.offsets == last && shortest == last+3 && records.column(last+1, s.isLabel) >= 0:
		s.prose = last + 1 // the official layout, with names such as "drug" or "5"
	}
	headings := s.findHeader()
	switch {
	case s.prose >= 0 && longest > shortest && len(headings) > s.prose+1:
		s.shortest = min(shortest, len(headings)) // every sampled text may have had a separator in it
	case len(headings) == shortest-1 && len(records) > 0 && hasRowNames(headings, records[0]):
		headings = slices.Insert(headings, 0, "")
	}
	return headings
}

// hasRowNames finds a header that is one short because it has no heading for the index, as R and pandas print it.
func hasRowNames(headings []string, first record) bool {
	_, isNumbered := parseNumber(first.cell(0))
	return isNumbered || len(headings) > 0 && newHeading(headings[0]).namesAnswer()
}

func (s *separated) isLabel(cell string) bool { return s.words.find(cell).known }

func (s *separated) isProse(cell string) bool {
	_, isNumber := parseNumber(cell)
	return !s.isLabel(cell) && !isNumber && !looksLikeID(cell) && !s.isID(cell) && !isOffsets(cell)
}

// findHeader skips the lines above the first that could be a prediction. The
// header is the one of them that is most like a header, and else the last.
func (s *separated) findHeader() (headings []string) {
	// Only the last lines above the records are weighed, which bounds the work.
	const weighed = 5
	var above []record
	for r := range s.separator.records(s.text) {
		isEmpty := s.isEmpty(r) && !r.unclosed
		if isEmpty && !strings.HasPrefix(r.cell(0), "#") {
			continue
		}
		s.firstLine = r.line
		if !isEmpty && s.couldPredict(r) {
			break
		}
		above = append(above[max(0, len(above)+1-weighed):], record{cells: slices.Clone(r.cells)})
	}
	best := 1
	for _, r := range above {
		cells := r.cells
		if s.separator == ' ' && cells[0] == "#" && len(cells) > s.shortest {
			cells = cells[1:]
		}
		if likeness := s.headerLikeness(cells, s.isEmpty(r)); likeness >= best {
			best, headings, s.header = likeness, cells, r.cells
		}
	}
	return headings
}

// headerLikeness is 0 for a title or a comment. A sentence parts at spaces as a
// header does, so there only the width and a known heading tell them apart.
func (s *separated) headerLikeness(cells []string, isComment bool) int {
	if len(cells) < min(2, s.shortest-1) || len(cells) > MaxColumns {
		return 0
	}
	known := 0
	for _, cell := range cells {
		known += count(!strings.Contains(cell, " ") && newHeading(cell).namesAnswer())
	}
	if (isComment || s.separator == ' ' || len(cells) == 1) && (known == 0 || len(cells) > s.shortest+1) {
		return 0
	}
	return 1 + known
}

// couldPredict accepts faulty predictions too, so that none is ever dropped as a title.
func (s *separated) couldPredict(r record) bool {
	if len(s.ids) == 0 {
		return r.unclosed || slices.ContainsFunc(r.cells, func(cell string) bool { return s.words.find(cell).tag != NoTag })
	}
	key := r.cell(s.ids[len(s.ids)-1])
	if r.unclosed || s.isID(key) || s.to.Excused(key) || len(r.cells) > 1 && looksLikeID(key) {
		return true
	}
	if _, numbered := parseNumber(key); numbered {
		return false // pandas names its columns 0, 1, 2
	}
	isAnswer := func(cell string) bool {
		w := s.words.find(cell)
		return w.binary || slices.Contains(s.task.Types, string(w.label))
	}
	mayBeID := len(key) > len("e1") && strings.ContainsAny(key, "0123456789") && !strings.Contains(key, " ") && s.separator != ' '
	return s.namesID(strings.Join(r.cells, " ")) || mayBeID && slices.ContainsFunc(r.cells, isAnswer)
}
