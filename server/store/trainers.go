package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// A Trainer is a running server or worker that trains baselines. It does without
// the lock and the serial of Write, as a Claim does.
type Trainer struct {
	ID string
	// These say which baselines it takes: the quick ones, the slow ones, and those that need an encoder.
	Quick, Slow, Encoder bool
	// ExpiresAt is when it counts as gone, unless it has been saved again.
	ExpiresAt time.Time
}

// SaveTrainer records that a trainer is there.
func (s *Store) SaveTrainer(ctx context.Context, trainer Trainer) error {
	return s.db.WithContext(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(&trainer).Error
}

// DeleteTrainer forgets a trainer, and any that expired before now.
func (s *Store) DeleteTrainer(ctx context.Context, id string, now time.Time) error {
	return s.db.WithContext(ctx).Where("id = ? OR expires_at < ?", id, now).Delete(&Trainer{}).Error
}

// HasTrainer reports whether some process takes such a training at that time.
func (r Reader) HasTrainer(training *Training, now time.Time) (bool, error) {
	trainers := r.db.Model(&Trainer{}).Where("expires_at > ?", now)
	switch {
	case training.NeedsEncoder:
		trainers = trainers.Where("encoder")
	case training.Slow:
		trainers = trainers.Where("slow")
	default:
		trainers = trainers.Where("quick")
	}
	found, err := count(trainers)
	return found > 0, err
}
