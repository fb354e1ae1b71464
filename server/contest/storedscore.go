package contest

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Reading says how a run's file was understood, in words for people.
type Reading struct {
	Layout string `json:"layout"`
	// Prediction is the field that was taken as the prediction, such as `column "pred"`.
	Prediction string `json:"prediction,omitempty"`
}

// A storedScore is a run's score on one portion, and how it came about. Its JSON is a store.Score's Measures.
type storedScore struct {
	scoring.Score
	Reading *Reading `json:"reading,omitempty"`
	// OtherF1 is what a rescored run had before, or what one that is kept for its published phase would get.
	OtherF1 float64 `json:"other_f1,omitempty"`
	// Problem is why the file of a kept score is refused. It may quote the file.
	Problem string `json:"problem,omitempty"`
	// FromGold is the version of the gold that a kept score was taken under, if that is an earlier one.
	FromGold int `json:"from_gold,omitempty"`
	// FromWhole says that a kept score on the whole split stands in for one on this portion.
	FromWhole bool `json:"from_whole,omitempty"`

	scorer  int
	outcome store.Outcome
}

// runScores are a run's scores under one gold.
type runScores map[store.Portion]storedScore

func decodeStored(row store.Score) (storedScore, error) {
	score := storedScore{scorer: row.Scorer, outcome: row.Outcome}
	err := json.Unmarshal([]byte(row.Measures), &score)
	return score, err
}

func (s *scene) storedScores(runID int64, gold *store.Gold) (runScores, error) {
	rows, err := s.db.ScoresOfRun(runID, gold.ID)
	if err != nil {
		return nil, err
	}
	scores := runScores{}
	for _, row := range rows {
		if scores[row.Portion], err = decodeStored(row); err != nil {
			return nil, err
		}
	}
	return scores, nil
}

// rows returns the scores as they are stored, marked as checked by today's scorer.
func (scores runScores) rows(goldID int64) ([]store.Score, error) {
	var rows []store.Score
	for portion, score := range scores {
		measures, err := json.Marshal(score)
		if err != nil {
			return nil, err
		}
		ranking := score.Ranking()
		rows = append(rows, store.Score{
			GoldID: goldID, Portion: portion, TP: ranking.TP, FP: ranking.FP, FN: ranking.FN,
			Measures: string(measures), Scorer: scoring.Version, Outcome: score.outcome,
		})
	}
	return rows, nil
}

// keptNotices explain a kept score. They quote nothing of the file and give no figure.
func (score storedScore) keptNotices() scoring.Notices {
	const keeps = "This run keeps the score that an earlier version of the scorer gave it"
	var notices scoring.Notices
	switch score.outcome {
	case store.KeptRefused:
		notices = append(notices, keeps+". The present version refuses its file.")
	case store.KeptPublished:
		notices = append(notices, keeps+", because its phase is published. The present version reads its file differently.")
	}
	if score.FromGold != 0 {
		notices = append(notices, fmt.Sprintf("Its score is under version %d of the gold.", score.FromGold))
	}
	if score.FromWhole {
		notices = append(notices, "Its score is on the whole split, with the public share.")
	}
	return notices
}

// A shownScore is what one viewer may see of a run's stored score.
type shownScore struct {
	// score is nil while it is hidden.
	score   *scoring.Score
	notices scoring.Notices
	reading *Reading
	kept    bool
}

// showScore loads the score of a run that the viewer may see.
func (s *scene) showScore(gold *store.Gold, seen sight, run *store.Run) (shownScore, error) {
	rows, err := s.db.Scores(gold.ID, cmp.Or(seen.portion, store.Whole), []int64{run.ID})
	if err != nil {
		return shownScore{}, err
	}
	if len(rows) == 0 && gold.State != store.GoldCurrent {
		return shownScore{}, Errorf(NotFound, "This run has no score under version %d of the gold.", gold.Version)
	}
	if len(rows) == 0 {
		return shownScore{}, errNoRun
	}
	stored, err := decodeStored(rows[0])
	if err != nil {
		return shownScore{}, err
	}
	shown := shownScore{notices: stored.keptNotices(), kept: stored.outcome.Kept()}
	if shown.kept && seen.score(run) {
		shown.notices = append(shown.notices, "It has no breakdown, errors or comparison, since its file would not give this score.")
	}
	// That a score changed at all depends on the gold, so it is as secret as the score.
	if stored.outcome == store.Rescored && seen.score(run) {
		shown.notices = append(shown.notices, fmt.Sprintf(
			"This run was scored again, because a newer version of the scorer reads its file differently. Its F1 was %.4f.", stored.OtherF1))
	}
	if s.seesAnswers(seen, run) {
		if stored.Problem != "" {
			shown.notices = append(shown.notices, "Why the file is refused: "+stored.Problem)
		}
		shown.notices = append(shown.notices, stored.Notices...)
		shown.reading = stored.Reading
	}
	if !seen.score(run) {
		return shown, nil
	}
	stored.Notices = shown.notices
	shown.score = &stored.Score
	if seen.totalsOnly {
		shown.score = withoutSources(stored.Score)
	}
	return shown, nil
}

func withoutSources(score scoring.Score) *scoring.Score {
	score.BySource = nil
	return &score
}
