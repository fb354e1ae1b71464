package leaderboard

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// nearlyAll is the share of teams that must miss an item for it to be suspect.
const nearlyAll = 0.9

// HardItems lists for organizers what nearly every one of a phase's leading teams gets wrong.
func (s *Service) HardItems(
	ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string, page int,
) ([]scoring.HardItem, contest.Paging, error) {
	req, p, err := s.state.ReadOrganizedPhase(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	if p.Task.Gold(p.Split) == nil {
		return nil, contest.Paging{}, nil
	}
	tables, err := s.leadingTables(req, p)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	if len(tables) < 2 {
		return nil, contest.Paging{}, nil
	}
	return scores.Hardest(tables, nearlyAll, page)
}

// leadingTables returns the tables of the leading teams' counted runs. A run that keeps an older score has none.
func (s *Service) leadingTables(req *state.Request, p *contest.Phase) ([]*scores.Table, error) {
	gold := p.Task.Gold(p.Split)
	index, err := s.scores.Index(req, gold)
	if err != nil {
		return nil, err
	}
	var leading []int64
	for _, r := range rank(req, index, p, req.Visibility(p), false).rows {
		if r.run.Baseline == "" && len(leading) < testedRuns {
			leading = append(leading, r.run.ID)
		}
	}
	var tables []*scores.Table
	for _, id := range leading {
		table, err := s.scores.Table(req, p.Task, gold, id, contest.Whole)
		if errors.Is(err, contest.ErrScoreKept) {
			continue
		}
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}
