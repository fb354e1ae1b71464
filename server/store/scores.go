package store

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// Portion names the documents that a score was taken on.
type Portion string

// The whole split, its public share, and the documents outside the share.
const (
	Whole Portion = "whole"
	Share Portion = "share"
	Rest  Portion = "rest"
)

// A Score is a run's result under one gold, on one portion.
type Score struct {
	RunID   int64   `gorm:"primaryKey"`
	GoldID  int64   `gorm:"primaryKey"`
	Portion Portion `gorm:"primaryKey"`
	// TP, FP and FN are the counts of the ranking measure.
	TP, FP, FN int
	// Measures is the JSON of a scoring.Score.
	Measures string
}

// A RankedRun is a run with its ranking counts on one portion.
type RankedRun struct {
	Run
	Portion    Portion
	TP, FP, FN int
}

// ChangedRuns lists the runs scored under a gold that changed after this
// serial, once for each portion, and without their descriptions.
func (r Reader) ChangedRuns(gold *Gold, after int64) ([]RankedRun, error) {
	return all[RankedRun](r.runsOf(gold).
		Select(`runs.id, task_id, split, phase_id, team_id, baseline, name, outside_data, pretrained,
			state, chosen, serial, created_at, sent_at, portion, tp, fp, fn`).
		Joins("JOIN scores ON scores.run_id = runs.id AND scores.gold_id = ?", gold.ID).
		Where("serial > ?", after))
}

// Scores loads the scores of these runs, which may number a few thousand.
func (r Reader) Scores(goldID int64, portion Portion, runIDs []int64) ([]Score, error) {
	return all[Score](r.db.Where("gold_id = ? AND portion = ? AND run_id IN ?", goldID, portion, runIDs))
}

// UnscoredRuns lists up to limit runs that have no score under a gold yet.
func (r Reader) UnscoredRuns(gold *Gold, limit int) ([]Run, error) {
	return all[Run](r.unscored(gold).Order("id").Limit(limit))
}

// CountUnscoredRuns counts the runs that have no score under a gold yet.
func (r Reader) CountUnscoredRuns(gold *Gold) (int, error) { return count(r.unscored(gold)) }

func (r Reader) unscored(gold *Gold) *gorm.DB {
	return r.runsOf(gold).Where("NOT EXISTS (SELECT 1 FROM scores WHERE run_id = runs.id AND gold_id = ?)", gold.ID)
}

// AddScores stores a run's scores under another gold.
func (tx *Tx) AddScores(runID int64, scores []Score) error {
	if err := tx.insertScores(runID, scores); err != nil {
		return err
	}
	return tx.db.Model(&Run{ID: runID}).Update("serial", tx.At.Serial).Error
}

func (tx *Tx) insertScores(runID int64, scores []Score) error {
	for i := range scores {
		scores[i].RunID = runID
	}
	return tx.db.Clauses(clause.OnConflict{DoNothing: true}).Create(scores).Error
}
