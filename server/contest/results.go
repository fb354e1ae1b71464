package contest

import (
	"context"
	"io"
	"slices"

	"github.com/ddiboard/ddiboard/server/store"
)

// A Stream is a download that is too large to hold in memory.
type Stream struct {
	Name  string
	Write func(io.Writer) error
}

// results are a phase's runs and final board, taken at one moment.
type results struct {
	*scene
	phase *phase
	index indexState
	key   *answerKey
	// runs have their descriptions, which the index leaves out.
	runs  []store.Run
	board []row
}

func (c *Contest) resultsOf(ctx context.Context, v Viewer, taskSlug, phaseSlug string) (*results, error) {
	if err := c.updateScores(ctx, v, taskSlug); err != nil {
		return nil, err
	}
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, err
	}
	r := &results{scene: s}
	if r.phase, err = s.phase(taskSlug, phaseSlug); err != nil {
		return nil, err
	}
	gold := r.phase.task.gold(r.phase.Split)
	if r.key, err = s.answerKey(r.phase.task, gold); err != nil {
		return nil, err
	}
	if r.index, err = s.index(gold); err != nil {
		return nil, err
	}
	stored, err := s.db.RunsInPhase(&r.phase.Phase)
	if err != nil {
		return nil, err
	}
	for _, indexed := range r.index.runs {
		if !indexed.InPhase(r.phase.ID) {
			continue
		}
		if i, found := slices.BinarySearchFunc(stored, indexed.ID, func(run store.Run, id int64) int { return int(run.ID - id) }); found {
			run := indexed.Run
			run.Description, run.Reason, run.FileName = stored[i].Description, stored[i].Reason, stored[i].FileName
			r.runs = append(r.runs, run)
		}
	}
	r.board = s.rank(r.index, r.phase, s.sight(r.phase), false).rows
	return r, nil
}
