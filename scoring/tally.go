package scoring

// A tally is what a measure needs of some counts. Tallies add up over
// documents, so resampling only adds.
type tally struct {
	credit          credit
	gold, predicted int
}

func (t tally) plus(other tally) tally {
	return tally{t.credit + other.credit, t.gold + other.gold, t.predicted + other.predicted}
}

func (t tally) minus(other tally) tally {
	return tally{t.credit - other.credit, t.gold - other.gold, t.predicted - other.predicted}
}

func (t tally) precision() float64 { return ratio(int(t.credit), 2*t.predicted) }
func (t tally) recall() float64    { return ratio(int(t.credit), 2*t.gold) }
func (t tally) f1() float64        { return ratio(int(t.credit), t.gold+t.predicted) }

// measures counts only full credit as a true positive, so it is not for a measure that gives half.
func (t tally) measures() Measures {
	tp := int(t.credit / fullCredit)
	return NewMeasures(tp, t.predicted-tp, t.gold-tp)
}

// addCell adds a cell's gold annotations and credit to one tally, and its predictions to another or the same.
func (m Measure) addCell(c cell, goldSide, predictedSide *tally) {
	if c.gold != none {
		goldSide.gold += c.n
	}
	if c.predicted != none {
		predictedSide.predicted += c.n
	}
	if c.gold != none && c.predicted != none {
		goldSide.credit += m.credit(c.match) * credit(c.n)
	}
}

// tallies returns each document's tally: in one list or, for a measure that averages, in a list for each type.
func (c *Counts) tallies(m Measure) [][]tally {
	lists := make([][]tally, 1)
	list := func(class) int { return 0 }
	if m.Averages() {
		lists = make([][]tally, classCount(c.scorer.task))
		list = func(label class) int { return int(label) }
	}
	for i := range lists {
		lists[i] = make([]tally, len(c.rows))
	}
	counted := m.unitIn(c.scorer.task.Kind)
	for d, row := range c.rows {
		for _, cell := range row.cells {
			if cell.units.has(counted) {
				m.addCell(cell, &lists[list(cell.gold)][d], &lists[list(cell.predicted)][d])
			}
		}
	}
	if m.Averages() {
		return lists[firstType:]
	}
	return lists
}

// sums adds up each list.
func sums(lists [][]tally) []tally {
	totals := make([]tally, len(lists))
	for i, list := range lists {
		for _, t := range list {
			totals[i] = totals[i].plus(t)
		}
	}
	return totals
}
