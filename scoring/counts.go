package scoring

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Counts are a run's counts by label, a row for each document. Every measure,
// interval and test is a function of them. They tell of the gold, and are never changed once made.
type Counts struct {
	scorer *Scorer
	rows   []countRow
}

type countRow struct {
	document *document
	// cells leave out the listed pairs that neither the gold nor the run relates.
	cells []cell
}

// A match is the labels of a gold annotation and of the prediction that was matched
// with it. The side that a missed or spurious annotation lacks is none.
type match struct {
	gold, predicted class
	// inexact says that two mentions overlap, but their spans differ.
	inexact bool
}

func (m match) right() bool { return m.gold == m.predicted && !m.inexact }

// A cell says how often a document has a match.
type cell struct {
	match
	n int
}

func cellsOf(outcomes []outcome) []cell {
	// Few documents need more room than this, which is on the stack.
	cells := make([]cell, 0, 32)
	for _, o := range outcomes {
		at := slices.IndexFunc(cells, func(c cell) bool { return c.match == o.match })
		if at < 0 {
			at = len(cells)
			cells = append(cells, cell{match: o.match})
		}
		cells[at].n++
	}
	return append([]cell(nil), cells...)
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
		source := row.document.Source
		if parts[source] == nil {
			parts[source] = &Counts{scorer: c.scorer}
		}
		parts[source].rows = append(parts[source].rows, row)
	}
	return parts
}

// A storedCell is a cell as databases hold it, so its fields never change.
type storedCell struct {
	// Document is the index in the split.
	Document        uint32
	Gold, Predicted class
	Inexact         bool
	N               uint32
}

// MarshalBinary returns the counts for storing. Scorer.ReadCounts reads them back.
func (c *Counts) MarshalBinary() ([]byte, error) {
	var stored []storedCell
	for _, row := range c.rows {
		for _, cell := range row.cells {
			stored = append(stored, storedCell{
				Document:  uint32(row.document.index),
				Gold:      cell.gold,
				Predicted: cell.predicted,
				Inexact:   cell.inexact,
				N:         uint32(cell.n),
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
		if int(c.Document) >= len(cells) || int(max(c.Gold, c.Predicted)) >= classCount(s.task) {
			return nil, errOtherCounts
		}
		cells[c.Document] = append(cells[c.Document], cell{match{c.Gold, c.Predicted, c.Inexact}, int(c.N)})
	}
	counts := &Counts{scorer: s}
	for d := range s.documents {
		doc := &s.documents[d]
		counts.rows = append(counts.rows, countRow{document: doc, cells: cells[doc.index]})
	}
	return counts, nil
}
