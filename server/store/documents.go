package store

import (
	"encoding/json"
	"fmt"
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/spool"
	"github.com/ddiboard/ddiboard/server/contest"
)

// A GoldDocument is one document with its gold relations. Its JSON is what is stored.
type GoldDocument struct {
	Document  corpus.Document   `json:"document"`
	Relations []corpus.Relation `json:"relations,omitempty"`
}

type documentRow struct {
	GoldID   int64
	Position int
	Data     Packed
}

func (documentRow) TableName() string { return "documents" }

// documentBatch is how many documents one statement reads or writes.
const documentBatch = 100

func packDocument(document *corpus.Document, relations []corpus.Relation) (Packed, error) {
	data, err := json.Marshal(GoldDocument{Document: *document, Relations: relations})
	return Pack(data), err
}

// Documents yields a gold's documents in order, and stops after an error.
// No query is open during a turn of the loop, so the loop may make its own.
func (r Reader) Documents(goldID int64) iter.Seq2[GoldDocument, error] {
	return func(yield func(GoldDocument, error) bool) {
		for from := 0; ; from += documentBatch {
			rows, err := r.documentRows(goldID, from)
			if err != nil {
				yield(GoldDocument{}, fmt.Errorf("load gold %d: %w", goldID, err))
				return
			}
			for _, row := range rows {
				var document GoldDocument
				err := row.Data.decode(&document)
				if !yield(document, err) || err != nil {
					return
				}
			}
			if len(rows) < documentBatch {
				return
			}
		}
	}
}

func (r Reader) documentRows(goldID int64, from int) ([]documentRow, error) {
	query := r.db.Where("gold_id = ? AND position >= ?", goldID, from)
	rows, err := all[documentRow](query.Order("position").Limit(documentBatch))
	if err != nil || len(rows) == documentBatch {
		return rows, err
	}
	// A gold that was deleted between two batches must not pass for a shorter one.
	return rows, r.db.Select("id").Where("task_id IS NOT NULL").Take(&goldRow{}, goldID).Error
}

// Split loads all the documents of a gold.
func (r Reader) Split(goldID int64) (*corpus.Split, error) {
	var gold goldRow
	if err := r.db.Select("split").Take(&gold, goldID).Error; err != nil {
		return nil, fmt.Errorf("load gold %d: %w", goldID, err)
	}
	split := &corpus.Split{Name: gold.Split}
	for stored, err := range r.Documents(goldID) {
		if err != nil {
			return nil, err
		}
		split.Add(stored.Document, stored.Relations)
	}
	return split, nil
}

// Spool is Split for a gold of any size, whose documents it keeps out of the heap.
// read, if not nil, is told how many have been.
func (r Reader) Spool(gold *contest.Gold, read func(int) error) (*spool.Split, error) {
	split := spool.NewSplit(gold.Split)
	for stored, err := range r.Documents(gold.ID) {
		if err == nil {
			err = split.Add(&stored.Document, stored.Relations)
		}
		if err == nil && read != nil {
			err = read(split.Len())
		}
		if err != nil {
			return nil, err
		}
	}
	return split, nil
}
