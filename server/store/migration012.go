package store

import (
	"context"
	"database/sql"
	"fmt"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/corpus"
)

const createDocuments = `CREATE TABLE documents (
    gold_id BIGINT NOT NULL REFERENCES golds (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (gold_id, position)
)`

// moveDocuments is migration 12. It cuts golds.data, the JSON of a whole split, into a row for each document.
func (s *Store) moveDocuments(ctx context.Context, tx *sql.Tx) error {
	db, err := s.openGORM(tx)
	if err != nil {
		return err
	}
	db = db.WithContext(ctx)
	create := sqliteTypes.Replace(createDocuments)
	if s.postgres {
		create = createDocuments
		// The transaction is idle while a large gold is decoded.
		if err := db.Exec("SET LOCAL idle_in_transaction_session_timeout = 0").Error; err != nil {
			return err
		}
	}
	if err := db.Exec(create).Error; err != nil {
		return err
	}
	var ids []int64
	if err := db.Table("golds").Order("id").Pluck("id", &ids).Error; err != nil {
		return err
	}
	for _, id := range ids {
		if err := moveGold(db, id); err != nil {
			return fmt.Errorf("gold %d: %w", id, err)
		}
	}
	return db.Exec("ALTER TABLE golds DROP COLUMN data").Error
}

func moveGold(db *gorm.DB, id int64) error {
	var data []byte
	if err := db.Raw("SELECT data FROM golds WHERE id = ?", id).Row().Scan(&data); err != nil {
		return err
	}
	var split corpus.SentenceSplit
	if err := Packed(data).decode(&split); err != nil {
		return err
	}
	documents, err := packDocuments(split.Split())
	if err != nil {
		return err
	}
	// PostgreSQL keeps the bytes of a dropped column until the row is written again.
	if err := db.Exec("UPDATE golds SET data = '' WHERE id = ?", id).Error; err != nil {
		return err
	}
	return addDocuments(db, id, documents)
}
