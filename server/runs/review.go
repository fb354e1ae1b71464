package runs

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// Review lists for organizers a task's late results, and different teams' runs that have the same predictions.
func (s *Service) Review(ctx context.Context, v contest.Viewer, taskSlug string) (*contest.Review, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, taskSlug)
	if err != nil {
		return nil, err
	}
	review := &contest.Review{LateRuns: []contest.LateResult{}, SamePredictions: []contest.Match{}}
	for _, split := range []string{corpus.Test, corpus.Dev} {
		gold := t.Gold(split)
		if gold == nil {
			continue
		}
		index, err := s.scores.Index(req, gold)
		if err != nil {
			return nil, err
		}
		matches, err := s.scores.Matches(req, index)
		if err != nil {
			return nil, err
		}
		review.SamePredictions = append(review.SamePredictions, matches.All()...)
		review.Uncompared += matches.Uncompared
		for _, p := range t.Phases {
			review.LateRuns = append(review.LateRuns, lateResults(req, index, p)...)
		}
	}
	return review, nil
}

// lateResults are in the order of the teams' names.
func lateResults(req *state.Request, index scores.Index, p *contest.Phase) []contest.LateResult {
	runs := index.InPhase(p, 0)
	late := req.CountedLateRuns(p, runs)
	if len(late) == 0 {
		return nil
	}
	counted := req.CountedRuns(p, runs)
	brief := func(id int64) contest.RunBrief {
		at, _ := index.Find(id)
		return req.Brief(index.Runs[at])
	}
	var results []contest.LateResult
	for _, team := range p.Task.Campaign.Teams {
		if late[team.ID] == 0 {
			continue
		}
		result := contest.LateResult{Late: brief(late[team.ID])}
		if counted[team.ID] != late[team.ID] {
			result.OnTime = new(brief(counted[team.ID]))
		}
		results = append(results, result)
	}
	return results
}

// matchOf lists the other teams' runs that have a run's predictions under a gold. It is nil for all but organizers.
func (s *Service) matchOf(req *state.Request, gold *contest.Gold, runID int64) (*contest.Match, error) {
	index, err := s.scores.Index(req, gold)
	if err != nil {
		return nil, err
	}
	at, found := index.Find(runID)
	if !found {
		return nil, nil
	}
	matches, err := s.scores.Matches(req, index)
	return matches.Of(index.Runs[at]), err
}
