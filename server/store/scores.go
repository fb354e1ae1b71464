package store

import (
	"database/sql"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// Outcome says what came of reading a stored run again. It is empty if nothing did.
type Outcome string

const (
	// Rescored means that a newer scorer read the file differently, and its score replaced the old one.
	Rescored Outcome = "rescored"
	// KeptPublished means the same, but that the old score stays because its phase is published.
	KeptPublished Outcome = "kept-published"
	// KeptRefused means that a newer scorer refuses the file, and the old score stays.
	KeptRefused Outcome = "kept-refused"
	// Emptied means that a correction of the gold made the file unreadable, so that it predicts nothing.
	Emptied Outcome = "emptied"
)

// Kept reports whether the score is one that the run's file does not give today.
func (o Outcome) Kept() bool { return o == KeptPublished || o == KeptRefused }

// A Score is a run's result under one gold, on one portion.
type Score struct {
	RunID   int64           `gorm:"primaryKey"`
	GoldID  int64           `gorm:"primaryKey"`
	Portion contest.Portion `gorm:"primaryKey"`
	// Ranking is the result of the measure that ranks the task.
	Ranking scoring.Measures `gorm:"embedded"`
	// Measures is the JSON of a scoring.Score, with an account of how the file was read.
	Measures string
	// Scorer is the scoring.Version that gave the score, or that last decided to keep it.
	Scorer  int
	Outcome Outcome
	// Predictions is the same for runs that predict the same. Only a score on the whole split has it.
	Predictions string
	// Counts are the run's scoring.Counts. Only a score on the whole split has them, and only Reader.Counts loads them.
	Counts Packed
	// Table, if set, is stored with the score. Only Reader.RunTablePiece loads it.
	Table RunTable `gorm:"-"`
}

// A RankedRun is a run with its ranking measure on one portion.
type RankedRun struct {
	contest.Run
	Portion     contest.Portion
	Ranking     scoring.Measures
	Outcome     Outcome
	Predictions string
}

type rankedRunRow struct {
	Run         runRow `gorm:"embedded"`
	Portion     contest.Portion
	Ranking     scoring.Measures `gorm:"embedded"`
	Outcome     Outcome
	Predictions string
}

// ChangedRuns lists the runs scored under a gold that changed after this
// serial, once for each portion, and without their descriptions.
func (r Reader) ChangedRuns(gold *contest.Gold, after int64) ([]RankedRun, error) {
	rows, err := all[rankedRunRow](r.runsOf(gold).
		Select(`runs.id, task_id, split, phase_id, team_id, baseline, name, outside_data, pretrained, layout,
			paper_url, code_url, state, chosen, succession, serial, created_at, sent_at, missed_deadline,
			portion, tp, fp, fn, precision, recall, f1, outcome, predictions`).
		Joins("JOIN scores ON scores.run_id = runs.id AND scores.gold_id = ?", gold.ID).
		Where("serial > ?", after))
	runs := make([]RankedRun, len(rows))
	for i, row := range rows {
		runs[i] = RankedRun{row.Run.domain(), row.Portion, row.Ranking, row.Outcome, row.Predictions}
	}
	return runs, err
}

func (r Reader) scoresWithoutCounts() *gorm.DB {
	return r.db.Select(
		"run_id, gold_id, portion, tp, fp, fn, precision, recall, f1, measures, scorer, outcome, predictions")
}

// Scores loads the scores of these runs, which may number a few thousand.
func (r Reader) Scores(goldID int64, portion contest.Portion, runIDs []int64) ([]Score, error) {
	return all[Score](r.scoresWithoutCounts().
		Where("gold_id = ? AND portion = ? AND run_id IN ?", goldID, portion, runIDs))
}

// ScoresOfRun loads a run's scores under a gold, on every portion.
func (r Reader) ScoresOfRun(runID, goldID int64) ([]Score, error) {
	return all[Score](r.scoresWithoutCounts().Where("run_id = ? AND gold_id = ?", runID, goldID))
}

// ScoresWithOutcome loads the scores on the whole split that have one of these outcomes, by run.
func (r Reader) ScoresWithOutcome(goldID int64, outcomes ...Outcome) ([]Score, error) {
	return all[Score](r.scoresWithoutCounts().
		Where("gold_id = ? AND portion = ? AND outcome IN ?", goldID, contest.Whole, outcomes).
		Order("run_id"))
}

// ExampleRuns lists the ids of the runs that predict what a gold's example run does.
func (r Reader) ExampleRuns(goldID int64) ([]int64, error) {
	var ids []int64
	examples := r.db.Model(&Score{}).Where("gold_id = ? AND predictions = ?", goldID, contest.ExamplePredictions)
	err := examples.Pluck("run_id", &ids).Error
	return ids, err
}

// FirstScoredOnShare returns when a team first sent a run that was scored on a task's public share, or nil.
func (r Reader) FirstScoredOnShare(taskID int64) (*time.Time, error) {
	run, err := oneAs[runRow](r.db.Select("created_at").
		Where("task_id = ? AND team_id IS NOT NULL", taskID).
		Where("EXISTS (SELECT 1 FROM scores WHERE run_id = runs.id AND portion = ?)", contest.Share).
		Order("id"))
	if run == nil {
		return nil, err
	}
	return &run.CreatedAt, nil
}

// UnscoredRuns lists the ids of the runs whose scores under a gold are not up to date. It looks at all the gold's runs.
func (r Reader) UnscoredRuns(gold *contest.Gold) ([]int64, error) {
	var ids []int64
	err := r.unscored(gold).Order("id").Pluck("id", &ids).Error
	return ids, err
}

// CountUnscoredRuns counts the runs whose scores under a gold are not up to date.
func (r Reader) CountUnscoredRuns(gold *contest.Gold) (int, error) { return count(r.unscored(gold)) }

// unscored finds the runs that have no score, those whose score is an older scorer's, and those of a
// blind phase that lack their score on the rest. A past gold needs none for runs that came after it.
func (r Reader) unscored(gold *contest.Gold) *gorm.DB {
	const score = "SELECT 1 FROM scores WHERE run_id = runs.id AND gold_id = @gold"
	const blindPhases = "SELECT id FROM phases WHERE split = @test AND feedback = @none AND published_at IS NULL"
	runs := r.runsOf(gold).Where(
		"(NOT EXISTS ("+score+" AND portion = @whole AND scorer >= @scorer)"+
			" OR phase_id IN ("+blindPhases+") AND NOT EXISTS ("+score+" AND portion = @rest))",
		sql.Named("gold", gold.ID), sql.Named("scorer", scoring.Version),
		sql.Named("whole", contest.Whole), sql.Named("rest", contest.Rest),
		sql.Named("test", corpus.Test), sql.Named("none", contest.FeedbackNone))
	if gold.State == contest.GoldPast {
		return runs.Where("EXISTS ("+score+")", sql.Named("gold", gold.ID))
	}
	return runs
}

// SaveScores adds or replaces scores of a stored run. It raises the run's serial, by which all caches follow.
func (tx *Tx) SaveScores(runID int64, scores []Score) error {
	if err := tx.insertScores(runID, scores); err != nil {
		return err
	}
	return tx.db.Model(&runRow{ID: runID}).Update("serial", tx.At.Serial).Error
}

func (tx *Tx) insertScores(runID int64, scores []Score) error {
	for i := range scores {
		scores[i].RunID = runID
		if err := tx.SaveRunTable(scores[i].GoldID, runID, scores[i].Table); err != nil {
			return err
		}
	}
	return tx.db.Clauses(clause.OnConflict{UpdateAll: true}).Create(scores).Error
}
