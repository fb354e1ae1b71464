package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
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
	// PostgreSQL keeps the bytes of a dropped column until the row is written again.
	if err := db.Exec("UPDATE golds SET data = '' WHERE id = ?", id).Error; err != nil {
		return err
	}
	var labels []corpus.Label
	err := eachInOldGold(data, "labels", func(label corpus.Label) error {
		labels = append(labels, label)
		return nil
	})
	if err != nil {
		return err
	}
	position := 0
	return eachInOldGold(data, "documents", func(old corpus.SentenceDocument) error {
		document := old.Document()
		if len(labels) < len(document.Pairs) {
			return damagedData(errors.New("a pair has no label"))
		}
		relations := corpus.AnswerPairs([]corpus.Document{document}, labels)[0].Relations
		labels = labels[len(document.Pairs):]
		packed, err := packDocument(&document, relations)
		if err != nil {
			return err
		}
		position++
		return db.Create(&documentRow{GoldID: id, Position: position - 1, Data: packed}).Error
	})
}

// eachInOldGold visits the items of one list in the packed JSON of a corpus.SentenceSplit, and holds one at a time.
func eachInOldGold[T any](data []byte, list string, visit func(T) error) error {
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return damagedData(err)
	}
	decoder := json.NewDecoder(unpacked)
	// The object's other values are strings and nulls, so a list is known by the token before it.
	var key json.Token
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return damagedData(err)
		}
		for token == json.Delim('[') && decoder.More() {
			if err := nextItem(decoder, key == list, visit); err != nil {
				return err
			}
		}
		key = token
	}
}

func nextItem[T any](decoder *json.Decoder, wanted bool, visit func(T) error) error {
	if !wanted {
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return damagedData(err)
		}
		return nil
	}
	var item T
	if err := decoder.Decode(&item); err != nil {
		return damagedData(err)
	}
	return visit(item)
}
