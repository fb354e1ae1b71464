package store

import (
	"context"
	"database/sql"
	"fmt"

	"gorm.io/gorm"
)

var idTable = []string{
	`CREATE TABLE gold_ids (
		gold_id BIGINT NOT NULL REFERENCES golds (id) ON DELETE CASCADE,
		hash BIGINT NOT NULL,
		position BIGINT NOT NULL
	)`,
	"CREATE INDEX gold_ids_by_hash ON gold_ids (hash)",
	"CREATE INDEX gold_ids_by_gold ON gold_ids (gold_id)",
}

// indexIDs is migration 16. It makes the index of ids, and fills it for the golds that there are.
func (s *Store) indexIDs(ctx context.Context, tx *sql.Tx) error {
	db, err := s.openGORM(tx)
	if err != nil {
		return err
	}
	db = db.WithContext(ctx)
	for _, statement := range idTable {
		if err := db.Exec(statement).Error; err != nil {
			return err
		}
	}
	var golds []int64
	if err := db.Raw("SELECT id FROM golds").Scan(&golds).Error; err != nil {
		return err
	}
	for _, goldID := range golds {
		if err := indexIDsOf(db, goldID); err != nil {
			return fmt.Errorf("gold %d: %w", goldID, err)
		}
	}
	return nil
}

// indexIDsOf passes over a damaged document, which must not keep the server from starting.
func indexIDsOf(db *gorm.DB, goldID int64) error {
	const query = "SELECT position, data FROM documents WHERE gold_id = ? AND position >= ? ORDER BY position LIMIT 100"
	for from := 0; ; {
		var documents []documentRow
		if err := db.Raw(query, goldID, from).Scan(&documents).Error; err != nil || len(documents) == 0 {
			return err
		}
		var rows []idRow
		for _, row := range documents {
			var stored GoldDocument
			if row.Data.decode(&stored) == nil {
				rows = appendIDRows(rows, row.Position, &stored.Document)
			}
			from = row.Position + 1
		}
		if err := addIDRows(db, goldID, rows); err != nil {
			return err
		}
	}
}
