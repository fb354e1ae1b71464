package store

import (
	"fmt"
	"slices"

	"gorm.io/gorm/clause"

	"github.com/ddiboard/ddiboard/corpus"
)

// A RunTable is a run's scoring.PackedTable under a gold: the outline, and then the parts.
type RunTable []Packed

type runTableRow struct {
	RunID  int64 `gorm:"primaryKey;autoIncrement:false"`
	GoldID int64 `gorm:"primaryKey;autoIncrement:false"`
	Part   int   `gorm:"primaryKey;autoIncrement:false"`
	Data   Packed
}

func (runTableRow) TableName() string { return "run_tables" }

// RunTablePiece loads one element of a RunTable. It returns nil if none is stored.
func (r Reader) RunTablePiece(goldID, runID int64, n int) (Packed, error) {
	row, err := one[runTableRow](r.db.Where("run_id = ? AND gold_id = ? AND part = ?", runID, goldID, n))
	if row == nil {
		return nil, err
	}
	return row.Data, nil
}

// SaveRunTable adds a run's table under a gold, or replaces it: all tables under one gold have as many pieces.
func (tx *Tx) SaveRunTable(goldID, runID int64, table RunTable) error {
	rows := make([]runTableRow, len(table))
	for n, data := range table {
		rows[n] = runTableRow{RunID: runID, GoldID: goldID, Part: n, Data: data}
	}
	for batch := range slices.Chunk(rows, documentBatch) {
		if err := tx.db.Clauses(clause.OnConflict{UpdateAll: true}).Create(batch).Error; err != nil {
			return err
		}
	}
	return nil
}

// DocumentsAt loads a few documents of a gold, given their indexes in the split, and in that order.
func (r Reader) DocumentsAt(goldID int64, positions []int) (*corpus.Split, error) {
	rows, err := all[documentRow](r.db.Where("gold_id = ? AND position IN ?", goldID, positions))
	if err != nil {
		return nil, err
	}
	split := &corpus.Split{}
	for _, position := range positions {
		at := slices.IndexFunc(rows, func(row documentRow) bool { return row.Position == position })
		if at < 0 {
			return nil, fmt.Errorf("gold %d has no document %d", goldID, position)
		}
		var stored GoldDocument
		if err := rows[at].Data.decode(&stored); err != nil {
			return nil, err
		}
		split.Add(stored.Document, stored.Relations)
	}
	return split, nil
}
