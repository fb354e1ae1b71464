package store

import (
	"time"

	"gorm.io/gorm"
)

// RunState says whether a run takes part in the ranking.
type RunState string

// The states of a run.
const (
	RunScored       RunState = "scored"
	RunWithdrawn    RunState = "withdrawn"
	RunDisqualified RunState = "disqualified"
)

// A Run is an uploaded file. A team's run belongs to a phase. A baseline's has
// neither team nor phase, and shows in every phase on its split.
type Run struct {
	ID          int64
	TaskID      int64
	Split       string
	PhaseID     int64 `gorm:"default:null"`
	TeamID      int64 `gorm:"default:null"`
	Baseline    string
	Name        string
	Description string
	OutsideData string
	Pretrained  string
	FileName    string
	// Layout is the runfile.Layout that the team named for the file. Empty means that it is recognised.
	Layout string
	// Digest is the SHA-256 of the file, or an OtherReading of that.
	Digest string
	State  RunState
	Reason string
	// Judged says that an organizer set the state, so the team cannot undo it.
	Judged bool
	Chosen bool
	// Succession is nil unless the run's baseline has been trained more than once.
	Succession *Succession `gorm:"serializer:json"`
	// Serial is that of the last change to the run or its scores.
	Serial int64
	// CreatedAt and SentAt are when the file first and last arrived. The latest run goes by SentAt, not by which was stored last.
	CreatedAt, SentAt time.Time
}

// A RunFile holds a run's original bytes.
type RunFile struct {
	RunID int64 `gorm:"primaryKey;autoIncrement:false"`
	Data  Packed
}

// Run returns the run with this id, or nil.
func (r Reader) Run(id int64) (*Run, error) { return one[Run](r.db.Where("id = ?", id)) }

// RunByDigest returns the team's run in this phase that has these bytes, or nil.
func (r Reader) RunByDigest(phaseID, teamID int64, digest string) (*Run, error) {
	return one[Run](r.db.Where("phase_id = ? AND team_id = ? AND digest = ?", phaseID, teamID, digest))
}

// RunsInPhase lists a phase's runs and the baselines' on its split, by id.
func (r Reader) RunsInPhase(p *Phase) ([]Run, error) {
	return all[Run](r.db.Where("task_id = ? AND split = ? AND (phase_id = ? OR phase_id IS NULL)", p.TaskID, p.Split, p.ID).Order("id"))
}

// RunFile returns a run's original bytes.
func (r Reader) RunFile(runID int64) ([]byte, error) {
	var file RunFile
	if err := r.db.Take(&file, runID).Error; err != nil {
		return nil, err
	}
	return file.Data.Unpack()
}

// CountRuns counts the teams' runs that have the non-zero fields of like.
func (r Reader) CountRuns(like Run) (int, error) {
	return count(r.db.Model(&Run{}).Where(&like).Where("team_id IS NOT NULL"))
}

// SpentRuns returns the arrival times of a team's runs in a phase.
func (r Reader) SpentRuns(phaseID, teamID int64) ([]time.Time, error) {
	return arrivals(r.db.Select("created_at").Where("team_id = ? AND phase_id = ?", teamID, phaseID))
}

func arrivals(query *gorm.DB) ([]time.Time, error) {
	runs, err := all[Run](query)
	times := make([]time.Time, len(runs))
	for i := range runs {
		times[i] = runs[i].CreatedAt
	}
	return times, err
}

// AddRun stores a run with its file and scores, and sets its id.
func (tx *Tx) AddRun(run *Run, file Packed, scores []Score) error {
	run.Serial = tx.At.Serial
	if err := tx.db.Create(run).Error; err != nil {
		return err
	}
	if err := tx.db.Create(&RunFile{RunID: run.ID, Data: file}).Error; err != nil {
		return err
	}
	return tx.insertScores(run.ID, scores)
}

// UpdateRun stores what may change of a run.
func (tx *Tx) UpdateRun(run *Run) error {
	run.Serial = tx.At.Serial
	return tx.db.Model(run).
		Select("name", "description", "outside_data", "pretrained", "state", "reason", "judged", "sent_at", "serial").
		Updates(run).Error
}

// ChooseRun makes a run the only chosen one of its team in its phase.
func (tx *Tx) ChooseRun(run *Run) error {
	return tx.db.Exec("UPDATE runs SET chosen = (id = ?), serial = ? WHERE phase_id = ? AND team_id = ? AND (chosen OR id = ?)",
		run.ID, tx.At.Serial, run.PhaseID, run.TeamID, run.ID).Error
}

// DeleteBaselineRuns removes the runs of a task's baselines, when its corpus goes.
func (tx *Tx) DeleteBaselineRuns(taskID int64) error {
	return tx.db.Delete(&Run{}, "task_id = ? AND team_id IS NULL", taskID).Error
}

func (r Reader) runsOf(gold *Gold) *gorm.DB {
	return r.db.Model(&Run{}).Where("runs.task_id = ? AND runs.split = ?", gold.TaskID, gold.Split)
}
