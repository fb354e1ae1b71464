package store

import (
	"encoding/json"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// A Fingerprint is a gold's overlap.Fingerprint for one kind of task.
type Fingerprint struct {
	GoldID int64       `gorm:"primaryKey;autoIncrement:false"`
	Kind   corpus.Kind `gorm:"primaryKey"`
	Data   Packed
}

// PackFingerprint makes the row for a fingerprint.
func PackFingerprint(goldID int64, kind corpus.Kind, fingerprint overlap.Fingerprint) (Fingerprint, error) {
	data, err := json.Marshal(fingerprint)
	return Fingerprint{goldID, kind, Pack(data)}, err
}

// Fingerprint loads a gold's fingerprint, or nil if none is stored.
func (r Reader) Fingerprint(goldID int64, kind corpus.Kind) (*overlap.Fingerprint, error) {
	row, err := one[Fingerprint](r.db.Where("gold_id = ? AND kind = ?", goldID, kind))
	if err != nil || row == nil {
		return nil, err
	}
	var fingerprint overlap.Fingerprint
	return &fingerprint, row.Data.decode(&fingerprint)
}

// SaveFingerprint stores a fingerprint.
func (tx *Tx) SaveFingerprint(row Fingerprint) error { return upsert(tx, &row).Error }
