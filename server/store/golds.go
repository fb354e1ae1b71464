package store

import (
	"encoding/json"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// A PackedGold is a gold that is ready to store.
type PackedGold struct {
	contest.Gold
	// Data is the split's JSON.
	Data Packed
}

// PackGold makes a gold of a split. Call it before the transaction, to keep that short.
func PackGold(split *corpus.Split) (PackedGold, error) {
	gold, err := contest.NewGold(split)
	if err != nil {
		return PackedGold{}, err
	}
	data, err := json.Marshal(split.BySentence())
	return PackedGold{Gold: gold, Data: Pack(data)}, err
}

// A goldDataRow is a gold's whole row. The data is large, and only Split reads it.
type goldDataRow struct {
	Gold goldRow `gorm:"embedded"`
	Data Packed
}

func (goldDataRow) TableName() string { return "golds" }

// RescoreJob scores every run of a split against a corrected gold.
type RescoreJob struct {
	GoldID int64 `json:"gold_id"`
}

// Kind names the job in the queue.
func (RescoreJob) Kind() string { return "rescore" }

// Split loads the documents and labels of a gold.
func (r Reader) Split(goldID int64) (*corpus.Split, error) {
	var gold goldDataRow
	if err := r.db.Select("data").Take(&gold, goldID).Error; err != nil {
		return nil, fmt.Errorf("load gold %d: %w", goldID, err)
	}
	data, err := gold.Data.Unpack()
	if err != nil {
		return nil, err
	}
	var split corpus.SentenceSplit
	if err := json.Unmarshal(data, &split); err != nil {
		return nil, err
	}
	return split.Split(), nil
}

// AddGold stores a gold and sets its id.
func (tx *Tx) AddGold(gold *PackedGold) error {
	row := goldDataRow{Gold: goldRow(gold.Gold), Data: gold.Data}
	created := tx.db.Create(&row)
	gold.ID = row.Gold.ID
	return tx.touchCatalog(created)
}

// SetGoldState moves a gold on.
func (tx *Tx) SetGoldState(id int64, state contest.GoldState) error {
	return tx.touchCatalog(tx.db.Model(&goldRow{ID: id}).Update("state", state))
}

// DeleteGold removes a gold with the scores under it.
func (tx *Tx) DeleteGold(id int64) error { return tx.touchCatalog(tx.db.Delete(&goldRow{ID: id})) }
