package store

import "github.com/ddiboard/ddiboard/server/contest"

// RescoreJob scores every run of a split against a corrected gold.
type RescoreJob struct {
	GoldID int64 `json:"gold_id"`
}

// Kind names the job in the queue.
func (RescoreJob) Kind() string { return "rescore" }

// AddGold gives a staged gold its task, and with that its place in the catalog.
func (tx *Tx) AddGold(gold contest.Gold) error {
	row := goldRow(gold)
	added := tx.stagedGold(gold.ID).Select("task_id", "version", "state", "note", "created_at").Updates(&row)
	if added.Error == nil && added.RowsAffected == 0 {
		return errNotStaged
	}
	return tx.touchCatalog(added)
}

// SetGoldState moves a gold on.
func (tx *Tx) SetGoldState(id int64, state contest.GoldState) error {
	return tx.touchCatalog(tx.db.Model(&goldRow{ID: id}).Update("state", state))
}

// DeleteGold removes a gold from its task, with its scores and trainings. SweepGolds removes its documents.
func (tx *Tx) DeleteGold(id int64) error {
	for _, table := range []string{"scores", "trainings"} {
		if err := tx.db.Exec("DELETE FROM "+table+" WHERE gold_id = ?", id).Error; err != nil {
			return err
		}
	}
	return tx.touchCatalog(tx.db.Exec("UPDATE golds SET task_id = NULL, state = ? WHERE id = ?", goldDiscarded, id))
}

// RenumberGold gives a gold a new id, which no process has cached anything under. It keeps the
// gold's documents, and deletes its scores and trainings.
func (tx *Tx) RenumberGold(gold contest.Gold) error {
	oldID := gold.ID
	if err := tx.DeleteGold(oldID); err != nil {
		return err
	}
	gold.ID = 0
	if err := tx.db.Create((*goldRow)(&gold)).Error; err != nil {
		return err
	}
	for _, table := range []string{"documents", "gold_ids", "fingerprints"} {
		if err := tx.db.Exec("UPDATE "+table+" SET gold_id = ? WHERE gold_id = ?", gold.ID, oldID).Error; err != nil {
			return err
		}
	}
	return nil
}

// golds lists those of all the tasks. Of the known ones it reads only the state, since nothing else changes.
func (r Reader) golds(known []*contest.Gold) ([]contest.Gold, error) {
	byID := map[int64]*contest.Gold{}
	for _, gold := range known {
		byID[gold.ID] = gold
	}
	query := r.db.Where("task_id IS NOT NULL").Order("version")
	if len(known) == 0 {
		return allAs[goldRow](query)
	}
	golds, err := allAs[goldRow](query.Select("id", "state"))
	if err != nil {
		return nil, err
	}
	for i, listed := range golds {
		if gold := byID[listed.ID]; gold != nil {
			golds[i] = *gold
			golds[i].State = listed.State
		} else if err := r.db.Take((*goldRow)(&golds[i])).Error; err != nil {
			return nil, err
		}
	}
	return golds, nil
}
