package leaderboard

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A Rival is a run to compare another with.
type Rival struct {
	ID         int64
	Team, Name string
	F1         float64
}

// Rivals lists what a run can be compared with: the first page of its phase's
// board, and then all the runs of the viewer's team in that phase, latest first.
func (s *Service) Rivals(ctx context.Context, v contest.Viewer, run *contest.RunView) ([]Rival, error) {
	// Compare uses the gold in force, so it would not test the score that is shown.
	if run.OtherGold != nil || run.ScoreKept {
		return nil, nil
	}
	req, p, err := s.state.ReadPhase(ctx, v, run.Task, run.Phase)
	if err != nil {
		return nil, err
	}
	seen := req.Visibility(p)
	if seen.Portion == "" {
		return nil, nil
	}
	ranked, index, err := s.currentBoard(req, p, seen)
	if err != nil {
		return nil, err
	}
	var rivals []Rival
	listed := map[int64]bool{run.ID: true}
	add := func(other *contest.ScoredRun) {
		if !listed[other.ID] && !other.Kept && seen.ShowsScore(&other.Run) {
			listed[other.ID] = true
			rivals = append(rivals, Rival{other.ID, req.OwnerName(&other.Run), other.Name, other.On(seen.Portion).F1})
		}
	}
	for _, r := range ranked.rows[:min(len(ranked.rows), contest.PageSize)] {
		add(r.run)
	}
	if teamID := req.TeamIn(p.Task); teamID != 0 {
		own := index.InPhase(p, teamID)
		slices.SortFunc(own, contest.LatestFirst)
		for _, other := range own {
			add(other)
		}
	}
	return rivals, nil
}
