package store

import (
	"github.com/ddiboard/ddiboard/server/contest"
)

// Catalog loads what a contest.Catalog is made of. Call it in a snapshot or a transaction.
// The known golds are those of an earlier catalog, and need not be read again.
func (r Reader) Catalog(known ...*contest.Gold) (c contest.Records, err error) {
	var revision Revision
	if err = r.db.Take(&revision).Error; err != nil {
		return c, err
	}
	c.Revision = revision.Catalog
	if c.Campaigns, err = allAs[campaignRow](r.db.Order("id")); err != nil {
		return c, err
	}
	if c.Places, err = r.places(); err != nil {
		return c, err
	}
	if c.Tasks, err = allAs[taskRow](r.db.Order("id")); err != nil {
		return c, err
	}
	if c.Phases, err = allAs[phaseRow](r.db.Order("position")); err != nil {
		return c, err
	}
	if c.Golds, err = r.golds(known); err != nil {
		return c, err
	}
	if c.Teams, err = r.Teams(); err != nil {
		return c, err
	}
	err = r.db.Model(&User{}).Where("admin").Pluck("id", &c.Admins).Error
	return c, err
}

// SaveTask stores a task, and sets the id of a new one.
func (tx *Tx) SaveTask(task *contest.TaskRecord) error {
	task.GoldWasReleased = task.GoldWasReleased || task.GoldReleased
	return tx.touchCatalog(tx.db.Save((*taskRow)(task)))
}

// TeamsWithRuns lists the ids of the teams that have sent a run to a task.
func (r Reader) TeamsWithRuns(taskID int64) (ids []int64, err error) {
	runs := r.db.Model(&runRow{}).Where("task_id = ? AND team_id IS NOT NULL", taskID)
	err = runs.Distinct().Order("team_id").Pluck("team_id", &ids).Error
	return ids, err
}

// DeleteTask removes a task with its baselines' runs. It fails if a team has a run in it.
func (tx *Tx) DeleteTask(id int64) error {
	if err := tx.DeleteBaselineRuns(id); err != nil {
		return err
	}
	var golds []int64
	if err := tx.db.Model(&goldRow{}).Where("task_id = ?", id).Pluck("id", &golds).Error; err != nil {
		return err
	}
	for _, gold := range golds {
		if err := tx.DeleteGold(gold); err != nil {
			return err
		}
	}
	return tx.touchCatalog(tx.db.Delete(&taskRow{ID: id}))
}

// SavePhase stores a phase, and sets the id of a new one.
func (tx *Tx) SavePhase(phase *contest.PhaseRecord) error {
	return tx.touchCatalog(tx.db.Save((*phaseRow)(phase)))
}

// DeletePhase removes a phase that has no runs.
func (tx *Tx) DeletePhase(id int64) error { return tx.touchCatalog(tx.db.Delete(&phaseRow{ID: id})) }
