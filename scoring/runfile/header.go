package runfile

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus/format"
)

// findHeader skips the lines above the first that could be a prediction, and returns the headings among them.
func (s *separatedFile) findHeader(records sample) (headings []string) {
	var misaligned *record
	best := 0
	for _, line := range s.linesAbove() {
		cells, isLoose := s.headingsOf(line)
		score := scoreHeadings(cells)
		fitted, shortest := s.fit(cells, records)
		namesAnswer, namesIDs := score > 0, s.headsIDs(fitted)
		isTitle := !namesAnswer && !namesIDs && slices.ContainsFunc(cells, hasSpace)
		if isLoose {
			isTitle = !namesAnswer || !namesIDs
		}
		switch {
		case fitted != nil && !isTitle && score >= best:
			best, headings = score, fitted
			s.header, s.shortest = line.cells, shortest
		case namesAnswer && len(cells) <= s.shortest+2:
			misaligned = &record{line: line.line, cells: cells}
			if headings == nil {
				s.header = line.cells
			}
		}
	}
	if misaligned != nil && best == 0 {
		s.checkMisaligned(*misaligned)
	}
	return headings
}

// scoreHeadings counts those that name an answer. Of two lines of headings, the one that names the gold matters more.
func scoreHeadings(cells []string) int {
	score := 0
	for _, cell := range cells {
		if h := newHeading(cell); h.isPlainAnswer() {
			score += 1 + oneIf(h.role == gold)
		}
	}
	return score
}

func hasSpace(text string) bool { return strings.Contains(text, " ") }

// linesAbove returns the last few lines before the records, and notes where those start.
func (s *separatedFile) linesAbove() (lines []record) {
	const kept = 5
	for r := range s.separator.records(s.text) {
		isEmpty := s.isEmpty(r) && !r.unclosed
		if isEmpty && !strings.HasPrefix(r.cell(0), "#") {
			continue
		}
		s.firstLine = r.line
		if !isEmpty && s.couldPredict(r) {
			break
		}
		lines = append(lines[max(0, len(lines)+1-kept):], record{line: r.line, cells: slices.Clone(r.cells)})
	}
	return lines
}

// headingsOf cuts a line into what would be its headings. It is loose if a comment or any sentence could be cut so.
func (s *separatedFile) headingsOf(line record) (cells []string, isLoose bool) {
	cells, isLoose = line.cells, s.separator == ' ' || s.isEmpty(line)
	if len(cells) == 1 && len(cells[0]) <= MaxColumns {
		cells, isLoose = slices.Collect(idTokens(cells[0])), true
	}
	if isLoose && len(cells) > s.shortest && cells[0] == "#" {
		cells = cells[1:]
	}
	return cells, isLoose
}

// fit returns a heading for each column, or nil if these do not line up with the
// records. It also returns how many fields a record has once its text is whole.
func (s *separatedFile) fit(headings []string, records sample) (fitted []string, shortest int) {
	shortest = s.shortest
	if least, most := records.widths(); s.textColumn >= 0 && most > least && len(headings) > s.textColumn+1 {
		shortest = min(shortest, len(headings)) // every sampled text may have had a separator in it
	}
	width := s.usualWidth(records)
	if s.textColumn >= 0 && s.separator != '\t' {
		width = min(width, shortest)
	}
	switch {
	case len(headings) == 0 || len(headings) > MaxColumns:
		return nil, shortest
	case len(headings) == width || len(headings) > width && s.separator != ' ':
		return headings, shortest
	case len(headings) != width-1:
		return nil, shortest
	}
	// R and pandas print no heading for the rows' names, which may be the ids.
	shifted := append([]string{""}, headings...)
	areRowNames := !s.headsIDs(headings) && s.headsIDs(shifted)
	if len(s.ids) > 0 && s.ids[0] == 0 {
		areRowNames = newHeading(headings[0]).isPlainAnswer()
	}
	if areRowNames {
		return shifted, shortest
	}
	return nil, shortest
}

// usualWidth is the median number of fields, without the empty ones at the end.
func (s *separatedFile) usualWidth(records sample) int {
	widths := []int{0}
	for _, r := range records {
		width := len(r.cells)
		for width > 0 && r.cells[width-1] == "" {
			width--
		}
		widths = append(widths, width)
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// headsIDs reports whether the last column of ids, or else the tokens, would have a heading that fits them.
func (s *separatedFile) headsIDs(headings []string) bool {
	if len(s.ids) == 0 {
		return slices.ContainsFunc(headings, func(name string) bool { return newHeading(name).only(textWord) })
	}
	position := s.ids[len(s.ids)-1]
	if position >= len(headings) {
		return false
	}
	isRowName := position == 0 && headings[0] == ""
	h := newHeading(headings[position])
	return isRowName || h.has(idWord) || s.byDocument && h.has(documentWord)
}

// checkMisaligned deals with a header that does not line up. Values then decide, unless they could be the gold.
func (s *separatedFile) checkMisaligned(header record) {
	var namesGold, namesLabel bool
	for _, cell := range header.cells {
		if h := newHeading(cell); h.isPlainAnswer() {
			namesGold = namesGold || h.role == gold
			namesLabel = namesLabel || h.is("label")
			s.headerMisaligned = s.headerMisaligned || h.role == predicted
		}
	}
	if namesGold || namesLabel && s.headerMisaligned {
		s.Add(Place{Line: header.line}, "these headings do not line up with the columns, "+
			"so the gold cannot be told from the prediction; "+
			"give each column one heading, with the same separator as the rows")
	}
}

// couldPredict accepts faulty predictions too, so that none is ever dropped as a title.
func (s *separatedFile) couldPredict(r record) bool {
	if len(s.ids) == 0 {
		hasTag := func(cell string) bool { return s.labels.find(cell).tag != format.NoTag }
		return r.unclosed || slices.ContainsFunc(r.cells, hasTag)
	}
	key := r.cell(s.ids[len(s.ids)-1])
	if r.unclosed || s.isID(key) || s.receiver.Excused(key) || len(r.cells) > 1 && looksLikeID(key) {
		return true
	}
	if n, numbered := parseNumber(key); numbered {
		return s.mayBeNumberedID(key) && n >= float64(len(r.cells)) // pandas names its columns 0, 1, 2
	}
	isAnswer := func(cell string) bool {
		w := s.labels.find(cell)
		return w.binary || slices.Contains(s.task.Types, string(w.label))
	}
	// A damaged number, such as NaN, looks no more like an id than a heading does.
	if s.hasNumberedIDs() && len(r.cells) >= s.shortest && !s.headsIDs(r.cells) {
		hasConcept := s.wantsConcepts() && slices.ContainsFunc(r.cells, looksLikeConcept)
		if hasConcept || slices.ContainsFunc(r.cells, isAnswer) {
			return true
		}
	}
	mayBeID := len(key) > len("e1") && strings.ContainsAny(key, "0123456789") && !hasSpace(key) && s.separator != ' '
	return s.namesID(strings.Join(r.cells, " ")) || mayBeID && slices.ContainsFunc(r.cells, isAnswer)
}
