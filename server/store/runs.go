package store

import (
	"time"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A RunFile holds a run's original bytes.
type RunFile struct {
	RunID int64 `gorm:"primaryKey;autoIncrement:false"`
	Data  Packed
}

// Run returns the run with this id, or nil.
func (r Reader) Run(id int64) (*contest.Run, error) { return oneAs[runRow](r.db.Where("id = ?", id)) }

// Runs returns those of these runs that exist, by id.
func (r Reader) Runs(ids []int64) ([]contest.Run, error) {
	return allAs[runRow](r.db.Where("id IN ?", ids).Order("id"))
}

// RunByDigest returns the team's run in this phase that has these bytes, or nil.
func (r Reader) RunByDigest(phaseID, teamID int64, digest string) (*contest.Run, error) {
	return oneAs[runRow](r.db.Where("phase_id = ? AND team_id = ? AND digest = ?", phaseID, teamID, digest))
}

// RunsInPhase lists a phase's runs and the baselines' on its split, by id.
func (r Reader) RunsInPhase(p *contest.PhaseRecord) ([]contest.Run, error) {
	return allAs[runRow](r.db.
		Where("task_id = ? AND split = ? AND (phase_id = ? OR phase_id IS NULL)", p.TaskID, p.Split, p.ID).
		Order("id"))
}

// CountRunsInTask counts the teams' runs in a task.
func (r Reader) CountRunsInTask(taskID int64) (int, error) {
	return count(r.db.Model(&runRow{}).Where("task_id = ? AND team_id IS NOT NULL", taskID))
}

// CountRunsInPhase counts the teams' runs in a phase.
func (r Reader) CountRunsInPhase(phaseID int64) (int, error) {
	return count(r.db.Model(&runRow{}).Where("phase_id = ? AND team_id IS NOT NULL", phaseID))
}

func arrivals(query *gorm.DB) ([]time.Time, error) {
	runs, err := allAs[runRow](query)
	times := make([]time.Time, len(runs))
	for i := range runs {
		times[i] = runs[i].CreatedAt
	}
	return times, err
}

// AddRun stores a run with its file and scores, and sets its id.
func (tx *Tx) AddRun(run *contest.Run, file Packed, scores []Score) error {
	run.Serial = tx.At.Serial
	if err := tx.db.Create((*runRow)(run)).Error; err != nil {
		return err
	}
	if err := tx.db.Create(&RunFile{RunID: run.ID, Data: file}).Error; err != nil {
		return err
	}
	return tx.insertScores(run.ID, scores)
}

// UpdateRun stores what may change of a run.
func (tx *Tx) UpdateRun(run *contest.Run) error {
	run.Serial = tx.At.Serial
	row := (*runRow)(run)
	return tx.db.Model(row).
		Select("name", "description", "outside_data", "pretrained", "paper_url", "code_url",
			"state", "reason", "judged", "sent_at", "missed_deadline", "serial").
		Updates(row).Error
}

// ChooseRun makes a run the only chosen one of its team in its phase.
func (tx *Tx) ChooseRun(run *contest.Run) error {
	const choose = `UPDATE runs SET chosen = (id = ?), serial = ?
		WHERE phase_id = ? AND team_id = ? AND (chosen OR id = ?)`
	return tx.db.Exec(choose, run.ID, tx.At.Serial, run.PhaseID, run.TeamID, run.ID).Error
}

// DeleteBaselineRuns removes the runs of a task's baselines, when its corpus goes.
func (tx *Tx) DeleteBaselineRuns(taskID int64) error {
	return tx.db.Delete(&runRow{}, "task_id = ? AND team_id IS NULL", taskID).Error
}

func (r Reader) runsOf(gold *contest.Gold) *gorm.DB {
	return r.db.Model(&runRow{}).Where("runs.task_id = ? AND runs.split = ?", gold.TaskID, gold.Split)
}
