package leaderboard

import (
	"context"
	"fmt"
	"io"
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
	r := &results{Request: req, phase: p}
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

// export returns a download that reserves memory while it is written, and only then.
// Write gets the results whole, and may use these bytes beside them.
func (s *Service) export(r results, name string, bytes int64, write func(*results, io.Writer) error) *contest.Stream {
	t := r.phase.Task
	name = fmt.Sprintf("%s-%s-%s.zip", t.Slug, r.phase.Slug, name)
	bytes += exportedRunCost * int64(len(r.index.Runs))
	return &contest.Stream{Name: name, Write: func(w io.Writer) error {
		key, release, err := s.scores.HoldKey(r.Request, t, r.index.Gold, bytes)
		if err != nil {
			return err
		}
		defer release()
		whole := r
		whole.key = key
		if err := whole.loadRuns(); err != nil {
			return err
		}
		return write(&whole, w)
	}}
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
