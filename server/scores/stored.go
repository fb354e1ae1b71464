package scores

import (
	"encoding/json"
	"fmt"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Stored is a run's score on one portion, and how it came about. Its JSON is a store.Score's Measures.
type Stored struct {
	scoring.Score
	Reading *contest.Reading `json:"reading,omitempty"`
	// OtherF1 is what a rescored run had before, or what one that is kept for its published phase would get.
	OtherF1 float64 `json:"other_f1,omitempty"`
	// Problem is why the file of a kept score is refused. It may quote the file.
	Problem string `json:"problem,omitempty"`
	// FromGold is the version of the gold that a kept score was taken under, if that is an earlier one.
	FromGold int `json:"from_gold,omitempty"`
	// FromWhole says that a kept score on the whole split stands in for one on this portion.
	FromWhole bool `json:"from_whole,omitempty"`

	// These have columns of their own.
	Outcome     store.Outcome `json:"-"`
	scorer      int
	predictions string
}

// byPortion are a run's scores under one gold.
type byPortion map[contest.Portion]Stored

// Decode reads a score from its row.
func Decode(row store.Score) (Stored, error) {
	score := Stored{scorer: row.Scorer, Outcome: row.Outcome, predictions: row.Predictions}
	if err := json.Unmarshal([]byte(row.Measures), &score); err != nil {
		return Stored{}, err
	}
	score.FillRanking()
	return score, nil
}

func storedScores(req *state.Request, runID int64, gold *contest.Gold) (byPortion, error) {
	rows, err := req.DB.ScoresOfRun(runID, gold.ID)
	if err != nil {
		return nil, err
	}
	scores := byPortion{}
	for _, row := range rows {
		score, err := Decode(row)
		if err != nil {
			return nil, err
		}
		scores[row.Portion] = score
	}
	return scores, nil
}

// rows returns the scores as they are stored, marked as checked by today's scorer.
// The counts are those of the run's file. A kept score is not theirs, and is stored without them.
func (scores byPortion) rows(goldID int64, counts *scoring.Counts) ([]store.Score, error) {
	var rows []store.Score
	for portion, score := range scores {
		measures, err := json.Marshal(score)
		if err != nil {
			return nil, err
		}
		row := store.Score{
			GoldID: goldID, Portion: portion, Ranking: score.Ranking(),
			Measures: string(measures), Scorer: scoring.Version, Outcome: score.Outcome,
		}
		if portion == contest.Whole {
			row.Predictions = score.predictions
		}
		if portion == contest.Whole && !score.Outcome.Kept() {
			row.Counts, err = packCounts(counts)
			if err != nil {
				return nil, err
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// KeptNotices explain a kept score. They quote nothing of the file and give no figure.
func (score Stored) KeptNotices() scoring.Notices {
	const keeps = "This run keeps the score that an earlier version of the scorer gave it"
	var notices scoring.Notices
	switch score.Outcome {
	case store.KeptRefused:
		notices = append(notices, keeps+". The present version refuses its file.")
	case store.KeptPublished:
		notices = append(notices,
			keeps+", because its phase is published. The present version reads its file differently.")
	}
	if score.FromGold != 0 {
		notices = append(notices, fmt.Sprintf("Its score is under version %d of the gold.", score.FromGold))
	}
	if score.FromWhole {
		notices = append(notices, "Its score is on the whole split, with the public share.")
	}
	return notices
}

// WithoutSources returns a score without its parts by source, which could tell what is in the public share.
func WithoutSources(score scoring.Score) *scoring.Score {
	score.BySource = nil
	return &score
}
