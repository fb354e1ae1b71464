package leaderboard

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// results are a phase's runs and final board, taken at one moment.
type results struct {
	*state.Request
	phase *contest.Phase
	index scores.Index
	key   *scores.AnswerKey
	// runs have their descriptions, which the index leaves out.
	runs  []contest.Run
	board []row
}

func (s *Service) resultsOf(ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string) (*results, error) {
	if err := s.runs.UpdateScores(ctx, v, taskSlug); err != nil {
		return nil, err
	}
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	r := &results{Request: req}
	if r.phase, err = req.Phase(taskSlug, phaseSlug); err != nil {
		return nil, err
	}
	gold := r.phase.Task.Gold(r.phase.Split)
	if r.key, err = s.scores.AnswerKey(req, r.phase.Task, gold); err != nil {
		return nil, err
	}
	if r.index, err = s.scores.Index(req, gold); err != nil {
		return nil, err
	}
	stored, err := req.DB.RunsInPhase(&r.phase.PhaseRecord)
	if err != nil {
		return nil, err
	}
	byID := func(run contest.Run, id int64) int { return int(run.ID - id) }
	for _, indexed := range r.index.Runs {
		if !indexed.InPhase(r.phase.ID) {
			continue
		}
		if i, found := slices.BinarySearchFunc(stored, indexed.ID, byID); found {
			run := indexed.Run
			run.Description, run.Reason, run.FileName = stored[i].Description, stored[i].Reason, stored[i].FileName
			r.runs = append(r.runs, run)
		}
	}
	r.board = rank(req, r.index, r.phase, req.Visibility(r.phase), false).rows
	return r, nil
}
