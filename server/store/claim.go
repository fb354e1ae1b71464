package store

import (
	"context"
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ddiboard/ddiboard/baselines/model"
)

// ErrClaimLost means that a training was canceled, deleted or given to another job.
var ErrClaimLost = errors.New("the training is no longer this job's")

// A Claim is a job's hold on a running training, and its model.Checkpoint. Its
// writes are frequent and concern no cache, so they do without the lock and the serial of Write.
type Claim struct {
	store             *Store
	trainingID, jobID int64
}

// Claim returns the hold that a job has, or had.
func (s *Store) Claim(trainingID, jobID int64) Claim { return Claim{s, trainingID, jobID} }

func (c Claim) row(db *gorm.DB) *gorm.DB {
	return db.Model(&Training{}).Where("id = ? AND job_id = ? AND state = ?", c.trainingID, c.jobID, TrainingRunning)
}

// Training returns the training, if the claim holds.
func (c Claim) Training(tx *Tx) (*Training, error) {
	training, err := one[Training](c.row(tx.db))
	if err == nil && training == nil {
		err = ErrClaimLost
	}
	return training, err
}

func held(update *gorm.DB) error {
	if update.Error == nil && update.RowsAffected == 0 {
		return ErrClaimLost
	}
	return update.Error
}

// Beat says that the job is alive, for the nth time, and how far it has come.
func (c Claim) Beat(ctx context.Context, n int64, progress model.Progress) error {
	return held(c.row(c.store.db.WithContext(ctx)).Updates(&Training{Beats: n, Progress: progress}))
}

type checkpoint struct {
	TrainingID int64 `gorm:"primaryKey;autoIncrement:false"`
	Data       []byte
}

// Size is the length of what Load returns.
func (c Claim) Size(ctx context.Context) (size int64, err error) {
	saved := c.store.db.WithContext(ctx).Model(&checkpoint{}).Where("training_id = ?", c.trainingID)
	err = saved.Select("COALESCE(MAX(LENGTH(data)), 0)").Scan(&size).Error
	return size, err
}

// Load implements model.Checkpoint.
func (c Claim) Load(ctx context.Context) ([]byte, error) {
	saved, err := one[checkpoint](c.store.db.WithContext(ctx).Where("training_id = ?", c.trainingID))
	if saved == nil {
		return nil, err
	}
	return saved.Data, nil
}

// Save implements model.Checkpoint.
func (c Claim) Save(ctx context.Context, state []byte) error {
	return c.store.db.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		if err := held(c.row(db).Update("deaths", 0)); err != nil {
			return err
		}
		return db.Clauses(clause.OnConflict{UpdateAll: true}).Create(&checkpoint{c.trainingID, state}).Error
	})
}

// DeleteCheckpoint forgets how far a training had come.
func (tx *Tx) DeleteCheckpoint(trainingID int64) error {
	return tx.db.Delete(&checkpoint{TrainingID: trainingID}).Error
}
