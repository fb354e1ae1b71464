package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file stores and removes a gold's documents in many short transactions, so that other writers
// get their turns. Meanwhile the gold has no task, and no catalog has it.

const (
	goldStaged    contest.GoldState = "staged"
	goldDiscarded contest.GoldState = "discarded"
	// abandonedAfter is how long a staged gold may get no document before its process is taken for dead.
	abandonedAfter = time.Hour
	// One transaction stores at most about this many documents, rows of their ids, or packed bytes.
	stagedDocuments, stagedIDs, stagedBytes = 500, 2000, 1 << 20
)

var errNotStaged = errors.New("the gold's documents waited too long, and were removed")

func (tx *Tx) stagedGold(id int64) *gorm.DB {
	return tx.db.Model(&goldRow{}).Where("id = ? AND state = ?", id, goldStaged)
}

// StageGold stores a gold with its documents, and sets its id. Tx.AddGold completes it, and otherwise
// UnstageGold undoes it, even after an error. stored, if not nil, is told how many documents are.
func (s *Store) StageGold(ctx context.Context, gold *contest.Gold, split corpus.View, stored func(int) error) error {
	row := goldRow(*gold)
	row.ID, row.TaskID, row.State, row.CreatedAt = 0, 0, goldStaged, time.Now().UTC()
	if err := s.Write(ctx, func(tx *Tx) error { return tx.db.Create(&row).Error }); err != nil {
		return err
	}
	gold.ID = row.ID
	batch := stagedBatch{goldID: gold.ID}
	for position := range split.Len() {
		document, relations := split.At(position)
		if err := batch.add(position, document, relations); err != nil {
			return err
		}
		if !batch.isFull() && position < split.Len()-1 {
			continue
		}
		if err := s.Write(ctx, batch.store); err != nil {
			return err
		}
		batch = stagedBatch{goldID: gold.ID}
		if stored != nil {
			if err := stored(position + 1); err != nil {
				return err
			}
		}
	}
	return nil
}

// A stagedBatch is the rows of one transaction.
type stagedBatch struct {
	goldID    int64
	documents []documentRow
	ids       []idRow
	bytes     int
}

func (b *stagedBatch) add(position int, document *corpus.Document, relations []corpus.Relation) error {
	data, err := packDocument(document, relations)
	b.documents = append(b.documents, documentRow{GoldID: b.goldID, Position: position, Data: data})
	b.ids = appendIDRows(b.ids, position, document)
	b.bytes += len(data)
	return err
}

func (b *stagedBatch) isFull() bool {
	return len(b.documents) >= stagedDocuments || len(b.ids) >= stagedIDs || b.bytes >= stagedBytes
}

func (b *stagedBatch) store(tx *Tx) error {
	touched := tx.stagedGold(b.goldID).Update("created_at", time.Now().UTC())
	if touched.Error != nil {
		return touched.Error
	}
	if touched.RowsAffected == 0 {
		return errNotStaged
	}
	if err := addIDRows(tx.db, b.goldID, b.ids); err != nil {
		return err
	}
	return tx.db.CreateInBatches(b.documents, documentBatch).Error
}

// UnstageGold leaves a gold to SweepGolds, unless it has been added.
func (s *Store) UnstageGold(ctx context.Context, id int64) error {
	return s.Write(ctx, func(tx *Tx) error { return tx.stagedGold(id).Update("state", goldDiscarded).Error })
}

// SweepGolds removes what is left of the golds that were deleted, or staged by a process that has died.
func (s *Store) SweepGolds(ctx context.Context) error {
	rows, err := all[goldRow](s.Read(ctx).db.Select("id", "state", "created_at").Where("task_id IS NULL"))
	if err != nil {
		return err
	}
	for _, row := range rows {
		if row.State == goldStaged && time.Since(row.CreatedAt) < abandonedAfter {
			continue
		}
		if err := s.UnstageGold(ctx, row.ID); err != nil {
			return err
		}
		if err := s.sweepGold(ctx, row.ID); err != nil {
			return fmt.Errorf("remove gold %d: %w", row.ID, err)
		}
	}
	return nil
}

// sweepGold starts with the last documents, so that whoever is still reading the gold skips none.
func (s *Store) sweepGold(ctx context.Context, id int64) error {
	db := s.Read(ctx).db
	discarded, err := count(db.Model(&goldRow{}).Where("id = ? AND state = ?", id, goldDiscarded))
	if err != nil || discarded == 0 {
		return err
	}
	left, err := count(db.Model(&documentRow{}).Where("gold_id = ?", id))
	if err != nil {
		return err
	}
	for ; left > stagedDocuments; left -= stagedDocuments {
		err := s.Write(ctx, func(tx *Tx) error {
			return tx.db.Delete(&documentRow{}, "gold_id = ? AND position >= ?", id, left-stagedDocuments).Error
		})
		if err != nil {
			return err
		}
	}
	if err := s.sweepIDs(ctx, id); err != nil {
		return err
	}
	if err := s.sweepRunTables(ctx, id); err != nil {
		return err
	}
	return s.Write(ctx, func(tx *Tx) error { return tx.db.Delete(&goldRow{ID: id}).Error })
}

func (s *Store) sweepRunTables(ctx context.Context, goldID int64) error {
	const runsAtOnce = 20
	var runs []int64
	err := s.Read(ctx).db.Table("run_tables").Where("gold_id = ? AND part = 0", goldID).Pluck("run_id", &runs).Error
	if err != nil {
		return err
	}
	for some := range slices.Chunk(runs, runsAtOnce) {
		err := s.Write(ctx, func(tx *Tx) error {
			return tx.db.Exec("DELETE FROM run_tables WHERE run_id IN ? AND gold_id = ?", some, goldID).Error
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// sweepIDs goes by ranges of their hashes, which are spread evenly over 48 bits. It leaves the last range.
func (s *Store) sweepIDs(ctx context.Context, goldID int64) error {
	const idsAtOnce = 10_000
	rows, err := count(s.Read(ctx).db.Model(&idRow{}).Where("gold_id = ?", goldID))
	if err != nil {
		return err
	}
	ranges := int64(rows/idsAtOnce + 1)
	for i := int64(1); i < ranges; i++ {
		err := s.Write(ctx, func(tx *Tx) error {
			return tx.db.Delete(&idRow{}, "gold_id = ? AND hash < ?", goldID, i*(1<<48/ranges)).Error
		})
		if err != nil {
			return err
		}
	}
	return nil
}
