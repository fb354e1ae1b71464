package scoring

import (
	"encoding/binary"
	"errors"
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
)

// Counts are a run's counts by label, a row for each document. Every measure,
// interval and test is a function of them. They tell of the gold, and are never changed once made.
type Counts struct {
	scorer *Scorer
	rows   []countRow
}

type countRow struct {
	document *document
	cells    []cell
}

// A unit is a sort of thing that is matched and counted. Each is a bit, so that several make a set.
// Databases hold the values.
type unit uint8

const (
	// relationUnit is two arguments and a label. Where a run finds the mentions, their types must be right too.
	relationUnit unit = 1 << iota
	// pairUnit is two related arguments, counted once however many labels they have.
	pairUnit
	// boundaryUnit is the spans of two mentions, and a label.
	boundaryUnit
	mentionUnit
	conceptUnit
	// negativeUnit is a pair that neither the gold nor the run relates.
	negativeUnit
)

func (set unit) has(u unit) bool { return set&u != 0 }

// mainUnitOf is what a kind's types and lists of errors are of.
func mainUnitOf(kind corpus.Kind) unit {
	switch {
	case kind.AsksRelations():
		return relationUnit
	case kind.AsksConcepts():
		return conceptUnit
	}
	return mentionUnit
}

// A match is the labels of a gold annotation and of the prediction that was matched
// with it. The side that a missed or spurious annotation lacks is none.
type match struct {
	gold, predicted class
	differences
}

// differences are those beside the label. They are apart so that a match has few enough fields to stay in registers.
type differences struct {
	// inexact says that two mentions overlap, but their spans differ.
	inexact bool
	// reversed says that two relations run in opposite directions.
	reversed bool
	// otherNovelty says that one of two relations is novel, and the other is not.
	otherNovelty bool
}

// right leaves novelty aside.
func (m match) right() bool { return m.gold == m.predicted && !m.inexact && !m.reversed }

// A cell says how often a document has a match, in each of some units.
type cell struct {
	match
	units unit
	n     int
}

func addCells(cells []cell, units unit, outcomes []outcome) []cell {
	first := len(cells)
	for _, o := range outcomes {
		at := first
		for at < len(cells) && cells[at].match != o.match {
			at++
		}
		if at == len(cells) {
			cells = append(cells, cell{match: o.match, units: units})
		}
		cells[at].n++
	}
	return cells
}

// cellsOf yields the cells of one unit in all the rows.
func (c *Counts) cellsOf(u unit) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for _, row := range c.rows {
			for _, cell := range row.cells {
				if cell.units.has(u) && !yield(cell) {
					return
				}
			}
		}
	}
}

// Select returns the rows that keep accepts, given the document's index in the split.
func (c *Counts) Select(keep func(document int) bool) *Counts {
	part := &Counts{scorer: c.scorer}
	for _, row := range c.rows {
		if keep(row.document.index) {
			part.rows = append(part.rows, row)
		}
	}
	return part
}

// bySource divides the rows. Those of documents that name no source are under "".
func (c *Counts) bySource() map[string]*Counts {
	parts := map[string]*Counts{}
	for _, row := range c.rows {
		part := parts[row.document.Source]
		if part == nil {
			part = &Counts{scorer: c.scorer}
			parts[row.document.Source] = part
		}
		part.rows = append(part.rows, row)
	}
	return parts
}

// A storedCell is a cell as databases hold it, so its fields never change.
type storedCell struct {
	// Document is the index in the split.
	Document                        uint32
	Gold, Predicted                 class
	Units                           unit
	Inexact, Reversed, OtherNovelty bool
	N                               uint32
}

// MarshalBinary returns the counts for storing. Scorer.ReadCounts reads them back.
func (c *Counts) MarshalBinary() ([]byte, error) {
	var stored []storedCell
	for _, row := range c.rows {
		for _, cell := range row.cells {
			stored = append(stored, storedCell{
				Document:     uint32(row.document.index),
				Gold:         cell.gold,
				Predicted:    cell.predicted,
				Units:        cell.units,
				Inexact:      cell.inexact,
				Reversed:     cell.reversed,
				OtherNovelty: cell.otherNovelty,
				N:            uint32(cell.n),
			})
		}
	}
	return binary.Append(nil, binary.LittleEndian, stored)
}

var errOtherCounts = errors.New("the stored counts are not those of this gold")

// ReadCounts reads what MarshalBinary made of a run's counts on the whole of this scorer's gold.
func (s *Scorer) ReadCounts(data []byte) (*Counts, error) {
	stored := make([]storedCell, len(data)/binary.Size(storedCell{}))
	n, err := binary.Decode(data, binary.LittleEndian, stored)
	if err != nil {
		return nil, errOtherCounts
	}
	if n != len(data) {
		return nil, errOtherCounts
	}
	cells := make([][]cell, len(s.documents))
	for _, c := range stored {
		if int(c.Document) >= len(cells) || c.Units&^s.units != 0 {
			return nil, errOtherCounts
		}
		types := s.task.Types
		if c.Units == mentionUnit {
			types = mentionTypes(&s.task)
		}
		if int(max(c.Gold, c.Predicted)) >= int(firstType)+len(types) {
			return nil, errOtherCounts
		}
		m := match{c.Gold, c.Predicted, differences{c.Inexact, c.Reversed, c.OtherNovelty}}
		cells[c.Document] = append(cells[c.Document], cell{match: m, units: c.Units, n: int(c.N)})
	}
	counts := &Counts{scorer: s}
	for d := range s.documents {
		doc := &s.documents[d]
		counts.rows = append(counts.rows, countRow{document: doc, cells: cells[doc.index]})
	}
	return counts, nil
}
