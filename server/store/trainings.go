package store

import (
	"github.com/riverqueue/river"
	"gorm.io/gorm/clause"

	"github.com/ddiboard/ddiboard/baselines/model"
)

// TrainingState is where a training stands.
type TrainingState string

// A training waits, runs, and ends in one of three ways. One that is interrupted waits again.
const (
	TrainingWaiting  TrainingState = "waiting"
	TrainingRunning  TrainingState = "running"
	TrainingDone     TrainingState = "done"
	TrainingFailed   TrainingState = "failed"
	TrainingCanceled TrainingState = "canceled"
)

// A Training is one baseline on one task.
type Training struct {
	ID int64
	// GoldID is the task's train split, with which the training is deleted.
	GoldID   int64
	Baseline string
	Slow     bool
	// NeedsEncoder says that only a process with a pretrained encoder takes it. It has no Model and no checkpoint.
	NeedsEncoder bool
	State        TrainingState
	// JobID is the only job that may work on it. Every new start has a new job.
	JobID int64
	// Beats grows for as long as that job lives.
	Beats int64
	// Deaths counts the jobs that fell silent, or gave way for lack of memory, since the last checkpoint.
	Deaths   int
	Progress model.Progress `gorm:"serializer:json"`
	// Cause is why it failed.
	Cause string
	// RunID and Report are of the last time that it was done. They stay while it is trained again.
	RunID  *int64
	Report model.Report `gorm:"serializer:json"`
}

// TrainingQueue is apart from the default queue, so that no training holds up rescoring.
const TrainingQueue = "training"

// TrainJob trains a quick baseline.
type TrainJob struct {
	TrainingID int64 `json:"training_id"`
	// Priority goes from 1, the first, to 4.
	Priority int `json:"-"`
}

// Kind names the job in the queue.
func (TrainJob) Kind() string { return "train" }

// Training is the id of what it trains.
func (j TrainJob) Training() int64 { return j.TrainingID }

// InsertOpts allows one attempt: the training, not River, knows whether another is due.
func (j TrainJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: TrainingQueue, Priority: j.Priority, MaxAttempts: 1}
}

// SlowTrainJob is a kind of its own, so that a process can leave it to others.
type SlowTrainJob struct{ TrainJob }

// Kind names the job in the queue.
func (SlowTrainJob) Kind() string { return "train_slow" }

// EncoderTrainJob is the kind that only a process with a pretrained encoder takes.
type EncoderTrainJob struct{ TrainJob }

// Kind names the job in the queue.
func (EncoderTrainJob) Kind() string { return "train_encoder" }

// Training returns the training with this id, or nil.
func (r Reader) Training(id int64) (*Training, error) { return one[Training](r.db.Where("id = ?", id)) }

// TrainingOf returns a baseline's training on a train split, or nil.
func (r Reader) TrainingOf(goldID int64, baseline string) (*Training, error) {
	return one[Training](r.db.Where("gold_id = ? AND baseline = ?", goldID, baseline))
}

// Trainings lists every training, with only the fields that say which it is and how it stands.
func (r Reader) Trainings() ([]Training, error) {
	return all[Training](r.db.Select("id", "gold_id", "baseline", "state"))
}

// UnqueuedTrainings lists the unfinished trainings whose job is not in the
// queue: either some process is at work on it, or it is lost.
func (r Reader) UnqueuedTrainings() ([]Training, error) {
	return all[Training](r.db.Where(`state = ? OR state = ? AND NOT EXISTS
		(SELECT 1 FROM river_job WHERE river_job.id = job_id AND river_job.state = 'available')`,
		TrainingRunning, TrainingWaiting))
}

// QuickTrainingWaits reports whether a quick baseline is waiting for its turn.
func (r Reader) QuickTrainingWaits() (bool, error) {
	waiting, err := count(r.db.Model(&Training{}).Where("state = ? AND NOT slow", TrainingWaiting))
	return waiting > 0, err
}

// SaveTraining stores a training, and sets the id of a new one.
func (tx *Tx) SaveTraining(t *Training) error { return tx.db.Save(t).Error }

// A Model is the model file of a finished training.
type Model struct {
	TrainingID int64 `gorm:"primaryKey;autoIncrement:false"`
	Data       []byte
}

// Model returns a finished training's model file.
func (r Reader) Model(trainingID int64) ([]byte, error) {
	var m Model
	err := r.db.Take(&m, trainingID).Error
	return m.Data, err
}

// ModelsSize is the bytes of these trainings' model files together.
func (r Reader) ModelsSize(trainingIDs ...int64) (size int64, err error) {
	models := r.db.Model(&Model{}).Where("training_id IN ?", trainingIDs)
	err = models.Select("COALESCE(SUM(LENGTH(data)), 0)").Scan(&size).Error
	return size, err
}

// SaveModel stores a model file, in place of any that its training had.
func (tx *Tx) SaveModel(m *Model) error {
	return tx.db.Clauses(clause.OnConflict{UpdateAll: true}).Create(m).Error
}
