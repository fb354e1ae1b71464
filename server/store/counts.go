package store

import (
	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// countable finds the scores under a gold that should have counts: today's scorer gave them, on the whole split.
func (r Reader) countable(goldID int64) *gorm.DB {
	return r.db.Model(&Score{}).
		Where("gold_id = ? AND portion = ? AND scorer = ?", goldID, contest.Whole, scoring.Version).
		Where("outcome NOT IN ?", []Outcome{KeptPublished, KeptRefused})
}

// Counts loads a run's counts under a gold. It returns nil unless today's scorer has stored them.
func (r Reader) Counts(goldID, runID int64) (Packed, error) {
	score, err := one[Score](r.countable(goldID).Select("counts").Where("run_id = ? AND counts IS NOT NULL", runID))
	if score == nil {
		return nil, err
	}
	return score.Counts, nil
}

// UncountedRuns lists the ids of the runs whose score under a gold is up to date,
// but lacks its counts or the digest of its predictions.
func (r Reader) UncountedRuns(goldID int64) ([]int64, error) {
	var ids []int64
	lacking := r.countable(goldID).Where("(counts IS NULL OR predictions = '')")
	err := lacking.Order("run_id").Pluck("run_id", &ids).Error
	return ids, err
}

// SaveCounts gives a score its counts and the digest of its predictions.
// It raises the run's serial, since the index of runs has that digest.
func (tx *Tx) SaveCounts(goldID, runID int64, counts Packed, predictions string) error {
	filled := Score{Counts: counts, Predictions: predictions}
	if err := tx.countable(goldID).Where("run_id = ?", runID).Updates(filled).Error; err != nil {
		return err
	}
	return tx.db.Model(&runRow{ID: runID}).Update("serial", tx.At.Serial).Error
}
