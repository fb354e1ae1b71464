package leaderboard

import (
	"context"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Leader is the team at the top of a task's default board.
type Leader struct {
	Team  string
	RunID int64
	F1    float64
	// Others counts the further teams at rank 1.
	Others int
}

// maxLeaders keeps a long list of tasks from pushing busy boards out of the cache of run indexes.
const maxLeaders = 16

// Leaders returns, by slug, the leaders of the first of these tasks. A phase
// that is blind has none until it is published, even for those who see its scores.
func (s *Service) Leaders(ctx context.Context, v contest.Viewer, tasks []contest.TaskView) (map[string]*Leader, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	leaders := map[string]*Leader{}
	for _, listed := range tasks[:min(len(tasks), maxLeaders)] {
		t := req.TaskBySlug(listed.Slug)
		if !req.SeesTask(t) || !t.Ready() {
			continue
		}
		if leaders[t.Slug], err = s.leaderOf(req, t.DefaultPhase(req.Now)); err != nil {
			return nil, err
		}
	}
	return leaders, nil
}

// leaderOf is nil if there is none to name.
func (s *Service) leaderOf(req *state.Request, p *contest.Phase) (*Leader, error) {
	seen := req.Visibility(p)
	if p.AwaitsPublication() || seen.Portion == "" || p.Task.Gold(p.Split) == nil {
		return nil, nil
	}
	ranked, _, err := s.currentBoard(req, p, seen)
	if err != nil {
		return nil, err
	}
	var leader *Leader
	for _, r := range ranked.rows {
		switch {
		case r.rank > 1:
			return leader, nil
		case r.rank == 1 && leader == nil:
			leader = &Leader{Team: req.TeamName(r.run.TeamID), RunID: r.run.ID, F1: r.run.On(seen.Portion).F1}
		case r.rank == 1:
			leader.Others++
		}
	}
	return leader, nil
}
