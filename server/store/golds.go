package store

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// A PackedGold is a gold that is ready to store.
type PackedGold struct {
	contest.Gold
	Documents []Packed
	ids       []idRow
}

// PackGold makes a gold of a split. Call it before the transaction, to keep that short.
func PackGold(split *corpus.Split) (PackedGold, error) {
	documents, err := packDocuments(split)
	gold := PackedGold{Gold: contest.NewGold(split), Documents: documents}
	for position := range split.Documents {
		gold.ids = appendIDRows(gold.ids, position, &split.Documents[position])
	}
	return gold, err
}

// RescoreJob scores every run of a split against a corrected gold.
type RescoreJob struct {
	GoldID int64 `json:"gold_id"`
}

// Kind names the job in the queue.
func (RescoreJob) Kind() string { return "rescore" }

// AddGold stores a gold and sets its id.
func (tx *Tx) AddGold(gold *PackedGold) error {
	if err := tx.touchCatalog(tx.db.Create((*goldRow)(&gold.Gold))); err != nil {
		return err
	}
	if err := addIDRows(tx.db, gold.ID, gold.ids); err != nil {
		return err
	}
	return addDocuments(tx.db, gold.ID, gold.Documents)
}

// SetGoldState moves a gold on.
func (tx *Tx) SetGoldState(id int64, state contest.GoldState) error {
	return tx.touchCatalog(tx.db.Model(&goldRow{ID: id}).Update("state", state))
}

// DeleteGold removes a gold with its documents and scores.
func (tx *Tx) DeleteGold(id int64) error { return tx.touchCatalog(tx.db.Delete(&goldRow{ID: id})) }

// RenumberGold gives a gold a new id, which no process has cached anything under. It keeps the
// gold's documents, and deletes its scores and trainings.
func (tx *Tx) RenumberGold(gold contest.Gold) error {
	oldID := gold.ID
	// Two rows cannot have one version.
	if err := tx.db.Model(&goldRow{ID: oldID}).Update("version", -gold.Version).Error; err != nil {
		return err
	}
	gold.ID = 0
	if err := tx.db.Create((*goldRow)(&gold)).Error; err != nil {
		return err
	}
	if err := tx.db.Exec("UPDATE documents SET gold_id = ? WHERE gold_id = ?", gold.ID, oldID).Error; err != nil {
		return err
	}
	if err := tx.db.Exec("UPDATE gold_ids SET gold_id = ? WHERE gold_id = ?", gold.ID, oldID).Error; err != nil {
		return err
	}
	return tx.DeleteGold(oldID)
}
