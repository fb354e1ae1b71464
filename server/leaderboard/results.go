package leaderboard

import (
	"context"
	"fmt"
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
	// The rest is there only during an export. The runs have their descriptions, which the index leaves out.
	key   *scores.AnswerKey
	runs  []contest.Run
	board []row
}

func (s *Service) resultsOf(ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string) (*results, error) {
	if err := s.runs.UpdateScores(ctx, v, taskSlug); err != nil {
		return nil, err
	}
	req, p, err := s.state.ReadOrganizedPhase(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	return s.resultsIn(req, p)
}

// jointResults are those of at least one phase.
func (s *Service) jointResults(
	ctx context.Context, v contest.Viewer, campaign string, names []contest.PhaseName,
) ([]*results, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = c.FinalPhases(req.Now)
	}
	phases, err := req.PhasesNamed(c, names)
	if err != nil {
		return nil, err
	}
	for _, p := range phases {
		if err := s.runs.UpdateScores(ctx, v, p.Task.Slug); err != nil {
			return nil, err
		}
	}
	if req, c, err = s.state.ReadOrganizedCampaign(ctx, v, campaign); err != nil {
		return nil, err
	}
	if phases, err = req.PhasesNamed(c, names); err != nil {
		return nil, err
	}
	all := make([]*results, len(phases))
	for i, p := range phases {
		if all[i], err = s.resultsIn(req, p); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (s *Service) resultsIn(req *state.Request, p *contest.Phase) (r *results, err error) {
	r = &results{Request: req, phase: p}
	gold := r.phase.Task.Gold(r.phase.Split)
	if gold == nil {
		return nil, contest.Errorf(contest.Unavailable, "%s", contest.MissingCorpus(r.phase.Task))
	}
	if r.index, err = s.scores.Index(req, gold); err != nil {
		return nil, err
	}
	return r, nil
}

// exportedRunCost is about how many bytes a run takes in an export, with its description and its scores.
const exportedRunCost = 8 << 10

func (r *results) zipName(ending string) string {
	return fmt.Sprintf("%s-%s-%s.zip", r.phase.Task.Slug, r.phase.Slug, ending)
}

// export reserves memory while write runs, which gets the results whole and may use these bytes beside them.
func (s *Service) export(r results, bytes int64, write func(*results) error) error {
	bytes += exportedRunCost * int64(len(r.index.Runs))
	key, release, err := s.scores.HoldKey(r.Request, r.phase.Task, r.index.Gold, bytes)
	if err != nil {
		return err
	}
	defer release()
	r.key = key
	if err := r.loadRuns(); err != nil {
		return err
	}
	return write(&r)
}

func (r *results) loadRuns() error {
	stored, err := r.DB.RunsInPhase(&r.phase.PhaseRecord)
	if err != nil {
		return err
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
	r.board = rank(r.Request, r.index, r.phase, r.Visibility(r.phase), false).rows
	return nil
}
