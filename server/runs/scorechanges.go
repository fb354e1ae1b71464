package runs

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A ScoreChange tells organizers what a newer version of the scorer made of a stored run.
type ScoreChange struct {
	RunID            int64
	Team, Run, Phase string
	Outcome          store.Outcome
	// OldF1 and NewF1 are on the whole split. A refused file has no NewF1, and Problem says why.
	OldF1, NewF1 float64
	Problem      string
}

// ScoreChanges lists the runs of a task that were rescored, or that keep an older score, under the gold in force.
func (s *Service) ScoreChanges(ctx context.Context, v contest.Viewer, slug string) ([]ScoreChange, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	var changes []ScoreChange
	for _, split := range []string{corpus.Test, corpus.Dev} {
		gold := t.Gold(split)
		if gold == nil {
			continue
		}
		rows, err := req.DB.ScoresWithOutcome(gold.ID, store.Rescored, store.KeptPublished, store.KeptRefused)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			change, err := describeScoreChange(req, row)
			if err != nil {
				return nil, err
			}
			changes = append(changes, change)
		}
	}
	return changes, nil
}

func describeScoreChange(req *state.Request, row store.Score) (ScoreChange, error) {
	p, run, err := findRun(req, row.RunID)
	if err != nil {
		return ScoreChange{}, err
	}
	score, err := scores.Decode(row)
	if err != nil {
		return ScoreChange{}, err
	}
	change := ScoreChange{
		RunID: run.ID, Team: req.OwnerName(run), Run: run.Name, Phase: p.Slug, Outcome: row.Outcome,
		OldF1: score.Ranking().F1, NewF1: score.OtherF1, Problem: score.Problem,
	}
	if row.Outcome == store.Rescored {
		change.OldF1, change.NewF1 = change.NewF1, change.OldF1
	}
	return change, nil
}
