package leaderboard

import (
	"cmp"
	"context"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// nearlyAll is the share of teams that must miss an item for it to be suspect.
const nearlyAll = 0.9

// HardItems lists for organizers what nearly every one of a phase's leading teams gets wrong.
func (s *Service) HardItems(ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string, page int) ([]scoring.HardItem, contest.Paging, error) {
	if err := v.RequireOrganizer(); err != nil {
		return nil, contest.Paging{}, err
	}
	req, p, err := s.state.ReadPhase(ctx, v, taskSlug, phaseSlug)
	if err = cmp.Or(v.RequireOrganizer(), err); err != nil || !p.Task.Ready() {
		return nil, contest.Paging{}, err
	}
	gold := p.Task.Gold(p.Split)
	index, err := s.scores.Index(req, gold)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	var leading []int64
	for _, r := range rank(req, index, p, req.Visibility(p), false).rows {
		if r.run.Baseline == "" && len(leading) < testedRuns {
			leading = append(leading, r.run.ID)
		}
	}
	tables, err := s.scores.AvailableTables(req, p.Task, gold, contest.Whole, leading)
	if err != nil || len(tables) < 2 {
		return nil, contest.Paging{}, err
	}
	items, paging := contest.PageOf(scoring.Hardest(tables, nearlyAll), page, contest.PageSize)
	return items, paging, nil
}
