package leaderboard

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A BoardChange is a phase's board under the correction, beside the present one.
type BoardChange struct {
	Phase string
	Moves []Move
}

// A Move is what a correction does to a team. A rank of 0 is unranked.
type Move struct {
	Team               string
	OldRank, NewRank   int
	OldF1, NewF1       float64
	OldRunID, NewRunID int64
}

// Changes previews for organizers the test boards of a task under its waiting correction, which has every score.
func (s *Service) Changes(ctx context.Context, v contest.Viewer, slug string) ([]BoardChange, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	coming := t.Correction(corpus.Test)
	if coming == nil {
		return nil, nil
	}
	oldIndex, err := s.scores.Index(req, t.Gold(corpus.Test))
	if err != nil {
		return nil, err
	}
	newIndex, err := s.scores.Index(req, coming)
	if err != nil {
		return nil, err
	}
	var changes []BoardChange
	for _, p := range t.Phases {
		if p.Split == corpus.Test {
			changes = append(changes, BoardChange{p.Slug, movesOf(req, p, oldIndex, newIndex)})
		}
	}
	return changes, nil
}

func movesOf(req *state.Request, p *contest.Phase, oldIndex, newIndex scores.Index) []Move {
	seen, was := req.Visibility(p), map[int64]row{}
	for _, r := range rank(req, oldIndex, p, seen, false).rows {
		was[r.run.TeamID] = r
	}
	var moves []Move
	for _, r := range rank(req, newIndex, p, seen, false).rows {
		if old, found := was[r.run.TeamID]; found && r.run.Baseline == "" {
			moves = append(moves, Move{
				req.TeamName(r.run.TeamID), old.rank, r.rank,
				old.run.On(seen.Portion).F1, r.run.On(seen.Portion).F1, old.run.ID, r.run.ID,
			})
		}
	}
	return moves
}
