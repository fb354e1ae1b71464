package store

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// GoldState is where a version of a split stands.
type GoldState string

// A correction is proposed, then applying until every run has its new score,
// then current, and past once another replaces it.
const (
	GoldProposed GoldState = "proposed"
	GoldApplying GoldState = "applying"
	GoldCurrent  GoldState = "current"
	GoldPast     GoldState = "past"
)

// A Gold is one version of one split of a task. Only its state ever changes.
type Gold struct {
	ID      int64
	TaskID  int64
	Split   string
	Version int
	State   GoldState
	// Digest is the SHA-256 of the split's JSON.
	Digest string
	Stats  corpus.Stats `gorm:"serializer:json"`
	// Texts has a hash of each document's text, to find the same gold in other tasks.
	Texts []uint64 `gorm:"serializer:json"`
	// Removed lists the ids that earlier versions had and this one lacks.
	Removed   []string `gorm:"serializer:json"`
	Note      string
	CreatedAt time.Time
	// Data is the split's JSON.
	Data Packed
}

// RescoreJob scores every run of a split against a corrected gold.
type RescoreJob struct {
	GoldID int64 `json:"gold_id"`
}

// Kind names the job in the queue.
func (RescoreJob) Kind() string { return "rescore" }

// Split loads the documents and labels of a gold.
func (r Reader) Split(goldID int64) (*corpus.Split, error) {
	var gold Gold
	if err := r.db.Select("data").Take(&gold, goldID).Error; err != nil {
		return nil, fmt.Errorf("load gold %d: %w", goldID, err)
	}
	data, err := gold.Data.Unpack()
	if err != nil {
		return nil, err
	}
	var split corpus.Split
	return &split, json.Unmarshal(data, &split)
}

// AddGold stores a gold and sets its id.
func (tx *Tx) AddGold(gold *Gold) error { return tx.touchCatalog(tx.db.Create(gold)) }

// SetGoldState moves a gold on.
func (tx *Tx) SetGoldState(id int64, state GoldState) error {
	return tx.touchCatalog(tx.db.Model(&Gold{ID: id}).Update("state", state))
}

// DeleteGold removes a gold with the scores under it.
func (tx *Tx) DeleteGold(id int64) error { return tx.touchCatalog(tx.db.Delete(&Gold{ID: id})) }
